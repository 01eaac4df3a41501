"""`grade doctor`."""

from pathlib import Path

from grader.cli.audience import Audience
from grader.cli.console import notify
from grader.cli.options import contest_option, contest_root
from grader.cli.output import deliver
from grader.core.loading import Plugins
from grader.errors import GradeError


@Audience.ORGANISERS.command("doctor", epilog="\b\nExample:\n  grade doctor")
@contest_option()
def command() -> None:
    """List the sandboxes and languages here, and how to get the rest."""
    from grader.core.contest.reading import contest_plugins
    from grader.core.reports.terminal.findings import render
    from grader.core.running.doctor import examine_machine

    plugins = Plugins()
    try:
        plugins = contest_plugins(contest_root(fallback=Path.cwd()), plugins)
    except GradeError as error:
        notify(f"Warning: {error} (so the contest's own languages are left out)")
    deliver(render(examine_machine(plugins)), None)
