"""The keyboard and the screen, either of which may be a pipe."""

import os
import select
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click


def has_keyboard() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def has_screen() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def has_colour() -> bool:
    return has_screen() and not os.environ.get("NO_COLOR")


def redraw(text: str) -> None:
    """Replace what is on a screen, or add to what went down a pipe."""
    if has_screen():
        click.clear()
    click.echo(text + "\n")


def ask(prompt: str) -> str | None:
    """The next line, or None at the end of the input."""
    if has_keyboard():
        click.echo(prompt, nl=False)
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    if not line and has_keyboard():
        click.echo()
    return line.decode("utf-8-sig", errors="replace").strip() if line else None


def wait(seconds: float) -> bool:
    """Whether the time ran out, as opposed to an empty line or Ctrl-D cutting it short."""
    if not has_keyboard():
        time.sleep(seconds)
        return True
    deadline = time.monotonic() + seconds
    while select.select([sys.stdin], [], [], max(0, deadline - time.monotonic()))[0]:
        if not ask(""):
            return False
    return True


@contextmanager
def until_interrupted() -> Iterator[None]:
    """Ctrl-C is an ordinary way to leave a game."""
    try:
        yield
    except KeyboardInterrupt:
        click.echo()
