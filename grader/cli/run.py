"""`grade events/`."""

from __future__ import annotations

from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.common import (
    Status,
    chosen_events,
    contest_option,
    events_argument,
    notify,
    running_options,
    start_sandbox_search,
    stdout_kept_clean,
)
from grader.cli.output import deliver
from grader.cli.plugin_commands import event_commands
from grader.errors import GradeError, suggestion
from grader.hookspecs import Renderer
from grader.plugins import Plugins, blamed_on

if TYPE_CHECKING:
    from grader.model import Report

_BY_SUFFIX = {".json": "json", ".csv": "csv", ".xml": "junit", ".md": "github"}


@click.command(
    "run", epilog="\b\nExample:\n  grade events/primes --format json --output results.json"
)
@events_argument
@click.option(
    "--format",
    "format_name",
    metavar="NAME",
    help="table (default), json, csv, junit, gradescope, site, or a tabulate style such as github.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="A file for the report, or a folder for a site.",
)
@click.option(
    "--by",
    type=click.Choice(["overall", "division", "language", "country", "group"]),
    default="overall",
    metavar="KIND",
    help="overall (default), division, language, country or group.",
)
@click.option("--contestant", metavar="FOLDER", help="Grade this contestant alone.")
@running_options
@click.option("--no-cache", is_flag=True, help="Run everything, and keep nothing.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster that you trust.")
@contest_option()
def command(
    events: tuple[Path, ...],
    format_name: str | None,
    output: Path | None,
    by: str,
    contestant: str | None,
    no_cache: bool,
    **running: Any,
) -> Status:
    """Grade a contest. The word `run` may be left out."""
    if not running["scheduler"]:
        start_sandbox_search(running)
    from msgspec.structs import replace

    from grader.cli.progress import judge_with_progress
    from grader.formats.contest import only_contestant, read_contest
    from grader.grading import grade_contest
    from grader.judging.judge import Options
    from grader.reports.formats import BUILT_IN_FORMATS

    format_name = format_name or _BY_SUFFIX.get(output.suffix.lower() if output else "", "table")
    with stdout_kept_clean():
        plugins = Plugins()
        render = _renderer(format_name, plugins)
        if format_name == "site" and output is None:
            raise GradeError("a site is a folder; name one with --output DIR")
        root, names = chosen_events(events)
        contest = read_contest(root, plugins, names)
        if contestant is not None:
            contest = only_contestant(contest, contestant)
        with judge_with_progress(contest, plugins, Options(cache=not no_cache, **running)) as judge:
            for plugin in judge.events.values():
                event_commands(plugin)  # refuses a built-in name
            report = replace(grade_contest(judge), by=by)
    status = _announce_trouble(report)
    # Our own tables must see the real stdout, to fit its width.
    from_package = format_name in plugins.reports and format_name not in BUILT_IN_FORMATS
    with (
        stdout_kept_clean() if from_package else nullcontext(),
        blamed_on(f"the {format_name} report"),
    ):
        rendered = render(report)
    deliver(rendered, output)
    return status


def _renderer(name: str, plugins: Plugins) -> Renderer:
    if name in plugins.reports:
        return plugins.reports[name]
    from tabulate import tabulate_formats

    from grader.reports import table

    if name not in tabulate_formats:
        advice = suggestion(name, [*plugins.reports, *tabulate_formats])
        if "did you mean" not in advice:
            advice = f"choose from {', '.join(plugins.reports)}, or a tabulate style"
        raise GradeError(f"no format is named {name}; {advice}")
    return partial(table.render, style=name)


def _announce_trouble(report: Report) -> Status:
    """Tell of each thing that is the grader's to mend, once."""
    from grader.model import Verdict

    missing: dict[str, None] = {}
    for result in (*report.references, *report.results):
        for outcome in result.outcomes:
            if outcome.verdict is Verdict.UNAVAILABLE and outcome.general:
                missing[outcome.message] = None
    for message in missing:
        notify(f"Unavailable: {message}")
    for reference in report.failing_references:
        notify(f"The reference {reference.file} fails its own fixtures.")
    verdicts = {outcome.verdict for result in report.results for outcome in result.outcomes}
    if Verdict.JUDGE_ERROR in verdicts:
        notify("There were judge errors, so the standings are provisional.")
    return (
        Status.FAILED if report.failing_references or Verdict.JUDGE_ERROR in verdicts else Status.OK
    )
