"""What a command tells the shell beside its report: notices on stderr, and its exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from enum import IntEnum

import click

from grader.text import printable_lines


class Status(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2


def notify(text: str) -> None:
    click.echo(printable_lines(text), err=True)


@contextmanager
def stdout_kept_clean() -> Iterator[None]:
    """Send to stderr whatever plugins print, or the programs that they start."""
    sys.stdout.flush()
    stdout = os.dup(1)
    try:
        os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(stdout, 1)
        os.close(stdout)
