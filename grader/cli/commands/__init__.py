"""The commands that need no plugin, each a thin file that defines `command`.

`grade --help` imports them all. It starts in a fifth of the time because each imports the rest of
the grader only when it runs.
"""

from importlib import import_module

import click

OWN = ("init", "doctor", "run", "show", "check", "rejudge", "apply", "log")


def own_command(name: str) -> click.Command:
    command: click.Command = import_module(f"{__name__}.{name}").command
    return command
