"""`grade doctor`."""

from pathlib import Path

from grader.cli.audience import Audience
from grader.cli.console import notify
from grader.cli.loaded import loaded_plugins
from grader.cli.options import contest_option, contest_root
from grader.cli.output import deliver
from grader.core.contest.layout import event_folders
from grader.core.contest.locating import Locator
from grader.errors import GradeError


@Audience.ORGANISERS.command("doctor", epilog="\b\nExample:\n  grade doctor")
@contest_option()
def command() -> None:
    """List the plugins, sandboxes and languages here."""
    from grader.core.contest.reading import contest_plugins
    from grader.core.loading.listing import list_plugins
    from grader.core.reports.terminal.findings import render
    from grader.core.running.doctor import examine_machine

    plugins, of_events = loaded_plugins(), {}
    try:
        root = contest_root(fallback=Path.cwd())
        for folder in event_folders(root).values():
            if file := Locator(plugins).trusted_plugin(folder):
                of_events[str(file.relative_to(root))] = file
        plugins = contest_plugins(root, plugins)
    except GradeError as error:
        notify(f"Warning: {error} (so the contest's own languages are left out)")
    listed = list_plugins(plugins.registry.origins, of_events)
    deliver(render({"Plugins": listed, **examine_machine(plugins)}), None)
