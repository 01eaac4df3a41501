"""`grade doctor`."""

import click


@click.command("doctor", epilog="\b\nExample:\n  grade doctor")
def command() -> None:
    """List the sandboxes and languages here, and how to get the rest."""
    from grader.cli.output import deliver
    from grader.execution.doctor import examine_machine
    from grader.plugins import Plugins
    from grader.reports.verification import render

    deliver(render(examine_machine(Plugins())), None)
