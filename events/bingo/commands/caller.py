"""The caller: one number for each Enter."""

import shutil
import textwrap

import click

from ..rules import Draw
from .console import ask, redraw


def call_numbers(calls: Draw) -> None:
    for turn, call in enumerate(calls, 1):
        reply = ask("Enter draws a number, q quits: ")
        if reply is None or reply.lower() in ("q", "quit"):
            return
        history = " ".join(["History:", *calls[:turn]])
        width = shutil.get_terminal_size().columns
        redraw(f"Call {turn} of {len(calls)}: {call}\n{textwrap.fill(history, width)}")
    click.echo("Every number has been called.")
