"""Offers the commands."""

import click

from grader import hookimpl


@hookimpl
def grader_commands() -> list[click.Command]:
    from grader.plugins.audit.commands import audit, explain

    return [explain.command, audit.command]
