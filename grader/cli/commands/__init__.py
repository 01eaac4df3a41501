"""The built-in commands, each a thin file that defines `command`.

`grade --help` imports them all. It starts in a fifth of the time because each imports the rest of
the grader only when it runs.
"""

from importlib import import_module

import click

BY_AUDIENCE = {
    "For organisers": ("init", "doctor", "pack", "intake", "invite", "serve", "run"),
    "For the jury": ("explain", "audit"),
    "For contestants": ("show", "check", "submit"),
    "For authors": ("new", "verify"),
}
BUILT_IN = tuple(name for names in BY_AUDIENCE.values() for name in names)
# These came after the first release. A plugin may have had the name first, so its command wins.
_REPLACEABLE = frozenset({"serve", "invite", "submit", "explain", "audit"})
RESERVED = frozenset(BUILT_IN) - _REPLACEABLE


def built_in_command(name: str) -> click.Command:
    command: click.Command = import_module(f"{__name__}.{name}").command
    return command
