"""Runs a `grade` command in a second tmux pane or terminal window."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

# Each terminal, with what goes before the command that it is to run.
_TERMINALS = (
    ("x-terminal-emulator", "-e"),
    ("gnome-terminal", "--"),
    ("konsole", "-e"),
    ("xfce4-terminal", "-x"),
    ("alacritty", "-e"),
    ("kitty", "--"),
    ("xterm", "-e"),
)
_TIME_TO_FAIL = 0.5  # seconds; a terminal that cannot reach its display ends at once


@contextmanager
def second_window(arguments: list[str]) -> Iterator[str | None]:
    """Gives a note on where the caller is, or None if nothing opened. Closes it afterwards."""
    command = [sys.executable, "-m", "grader", *arguments]
    with ExitStack() as cleanup:
        if _open_pane(command, cleanup):
            yield "The caller is in the next pane."
        elif _open_terminal(command, cleanup):
            yield "The caller is in a new window."
        else:
            yield None


def _open_pane(command: list[str], cleanup: ExitStack) -> bool:
    here = os.environ.get("TMUX_PANE")
    if not (here and os.environ.get("TMUX") and shutil.which("tmux")):
        return False
    pane = _tmux("split-window", "-d", "-h", "-t", here, "-P", "-F", "#{pane_id}", *command)
    if pane:
        cleanup.callback(_tmux, "kill-pane", "-t", pane)
    return bool(pane)


def _tmux(*arguments: str) -> str:
    done = subprocess.run(["tmux", *arguments], capture_output=True, text=True, check=False)
    return done.stdout.strip()


def _open_terminal(command: list[str], cleanup: ExitStack) -> bool:
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return False
    quiet = subprocess.DEVNULL
    for terminal in _TERMINALS:
        try:
            window = subprocess.Popen(
                [*terminal, *command], stdin=quiet, stdout=quiet, stderr=quiet
            )
        except OSError:
            continue
        cleanup.callback(window.terminate)
        with suppress(subprocess.TimeoutExpired):
            window.wait(_TIME_TO_FAIL)
        # Status 0 is from a terminal that hands its windows to a server.
        if window.returncode in (None, 0):
            return True
    return False
