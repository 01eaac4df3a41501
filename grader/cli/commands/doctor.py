"""`grade doctor`."""

from pathlib import Path

import click

from grader.cli.console import notify
from grader.cli.options import contest_option, contest_root
from grader.cli.output import deliver
from grader.errors import GradeError
from grader.plugins import Plugins


@click.command("doctor", epilog="\b\nExample:\n  grade doctor")
@contest_option()
def command() -> None:
    """List the sandboxes and languages here, and how to get the rest."""
    from grader.execution.doctor import examine_machine
    from grader.formats.contest import contest_plugins
    from grader.reports.terminal.findings import render

    plugins = Plugins()
    try:
        plugins = contest_plugins(contest_root(fallback=Path.cwd()), plugins)
    except GradeError as error:
        notify(f"Warning: {error} (so the contest's own languages are left out)")
    deliver(render(examine_machine(plugins)), None)
