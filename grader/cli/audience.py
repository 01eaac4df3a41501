"""Who a command is for, which decides its section in `grade --help`."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

import click


class Audience(StrEnum):
    ORGANISERS = "For organisers"
    JURY = "For the jury"
    CONTESTANTS = "For contestants"
    AUTHORS = "For authors"
    UNSTATED = "From events and plugins"

    def command(self, name: str, epilog: str) -> Callable[[Callable[..., Any]], click.Command]:
        """`click.command`, for these people."""
        return click.command(name, _Command, audience=self, epilog=epilog)

    @classmethod
    def of(cls, command: click.Command) -> Audience:
        return command.audience if isinstance(command, _Command) else cls.UNSTATED


class _Command(click.Command):
    def __init__(self, *, audience: Audience, **settings: Any) -> None:
        super().__init__(**settings)
        self.audience = audience
