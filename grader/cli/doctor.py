"""`grade doctor`."""

import click

from grader.cli.output import deliver
from grader.plugins import Plugins


@click.command("doctor", epilog="\b\nExample:\n  grade doctor")
def command() -> None:
    """List the sandboxes and languages here, and how to get the rest."""
    from grader.execution.doctor import examine_machine
    from grader.reports.verification import render

    deliver(render(examine_machine(Plugins())), None)
