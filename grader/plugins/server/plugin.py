"""Offers the commands."""

import click

from grader import hookimpl


@hookimpl
def grader_commands() -> list[click.Command]:
    from grader.plugins.server.commands import invite, serve, submit

    return [invite.command, serve.command, submit.command]
