"""Offers the command."""

import click

from grader import hookimpl


@hookimpl
def grader_commands() -> list[click.Command]:
    from grader.plugins.mail.command import command

    return [command]
