"""`grade events/`."""

from __future__ import annotations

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
)
from grader.errors import GradeError, suggestion

if TYPE_CHECKING:
    from grader.hookspecs import Renderer
    from grader.model import Report
    from grader.plugins import Plugins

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
    from msgspec.structs import replace

    from grader.cli.output import deliver
    from grader.cli.plugin_commands import event_commands
    from grader.cli.progress import judge_with_progress
    from grader.feedback.grading import grade_contest
    from grader.formats.contest import only_contestant, read_contest
    from grader.judging.judge import Options
    from grader.plugins import Plugins, blamed_on

    plugins = Plugins()
    format_name = format_name or _BY_SUFFIX.get(output.suffix.lower() if output else "", "table")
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
    with blamed_on(f"the {format_name} report"):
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

    status, notices = Status.OK, {}
    for result in (*report.references, *report.results):
        for _, outcome in result.failures():
            if outcome.verdict is Verdict.UNAVAILABLE:
                if outcome.general:
                    notices[outcome.message] = f"Unavailable: {outcome.message}"
            elif result.contestant is None:
                status = Status.FAILED
                notices[result.file] = f"The reference {result.file} fails its own fixtures."
            elif outcome.verdict is Verdict.JUDGE_ERROR:
                status = Status.FAILED
                notices["judge"] = "There were judge errors, so the standings are provisional."
    for notice in notices.values():
        notify(notice)
    return status
