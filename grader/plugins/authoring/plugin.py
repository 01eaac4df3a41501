"""Offers the commands."""

import click

from grader import hookimpl


@hookimpl
def grader_commands() -> list[click.Command]:
    from grader.plugins.authoring.commands import new, pack, verify

    return [new.command, verify.command, pack.command]
