import os
import shutil
import subprocess
import time

import pytest

from tests.kit import require


class Terminal:
    """A tmux server of the test's own."""

    def __init__(self, socket):
        self.socket = socket

    def tmux(self, *args):
        outside = ("TMUX", "TMUX_PANE", "NO_COLOR", "DISPLAY", "WAYLAND_DISPLAY")
        env = {name: value for name, value in os.environ.items() if name not in outside}
        command = ["tmux", "-f", os.devnull, "-S", self.socket, *args]
        return subprocess.run(command, env=env, capture_output=True, text=True).stdout

    def start(self, *command):
        script = '"$@"; echo "status $?"; exec cat'
        shell = ["sh", "-c", f"trap : INT; {script}", "sh"]
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", *shell, *command)

    def type(self, *keys, pane="%0"):
        self.tmux("send-keys", "-t", pane, *keys)

    def panes(self):
        return self.tmux("list-panes", "-F", "#{pane_id}").split()

    def wait_for(self, text, pane="%0"):
        """The screen, with its colour codes, once it shows the text."""
        for _ in range(1200):
            if text in (screen := self.tmux("capture-pane", "-p", "-e", "-J", "-t", pane)):
                return screen
            time.sleep(0.05)
        pytest.fail(f"{text!r} never appeared on:\n{screen}")


@pytest.fixture
def terminal(tmp_path_factory):
    require("tmux")
    folder = tmp_path_factory.mktemp("tmux")  # a socket's path must be short
    terminal = Terminal(str(folder / "s"))
    yield terminal
    terminal.tmux("kill-server")
    shutil.rmtree(folder)
