"""`grade events/`."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.audience import Audience
from grader.cli.console import Status, notify, stdout_kept_clean
from grader.cli.notices import tell_of_freeze
from grader.cli.options import (
    cache_option,
    chosen_events,
    contest_option,
    events_argument,
    running_options,
    scheduler_option,
    start_sandbox_search,
)
from grader.cli.output import deliver
from grader.cli.plugin_commands import event_commands
from grader.cli.refusals import BadSubmission, refusal_reported
from grader.core.loading import Plugins, blamed_on
from grader.errors import GradeError, suggestion
from grader.hookspecs import Renderer

if TYPE_CHECKING:
    from grader.core.judging.opening import Options
    from grader.model import Changes, Contest, Report

_BY_SUFFIX = {".json": "json", ".csv": "csv", ".xml": "junit", ".md": "github"}


@Audience.ORGANISERS.command(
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
@click.option(
    "--since",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="OLD.json",
    help="Add what has changed since this JSON report.",
)
@running_options
@cache_option
@scheduler_option
@contest_option()
def command(
    events: tuple[Path, ...],
    format_name: str | None,
    output: Path | None,
    by: str,
    contestant: str | None,
    since: Path | None,
    no_cache: bool,
    **running: Any,
) -> Status:
    """Grade a contest, as `grade events/` does.

    EVENTS is the contest's folder `events/`, or some of the events in it. The word `run` may be
    left out.
    """
    if not running["scheduler"]:
        start_sandbox_search(running)
    from grader.cli.partial_site import Scope, refuse_to_shrink
    from grader.core.contest.layout import event_folders
    from grader.core.contest.reading import one_entry_each, read_contest
    from grader.core.judging.opening import Options

    format_name = format_name or _implied_format(output)
    with refusal_reported(format_name, output):
        with stdout_kept_clean():
            plugins = Plugins()
            render = _renderer(format_name, plugins)
            if format_name == "site" and output is None:
                raise GradeError("a site is a folder; name one with --output DIR")
            root, names = chosen_events(events)
            contest = _entrants(read_contest(root, plugins, names), contestant, format_name)
            if format_name == "gradescope":
                contest = one_entry_each(contest)
            scope = Scope.of(contestant, names)
            if format_name == "site" and output:
                refuse_to_shrink(output, scope, {**plugins.events, **event_folders(root)})
            if since:  # a run without it may have no use for the tables that this imports
                from grader.core.reports.changes import changes_since, read_earlier

                earlier = read_earlier(since)
            report = _grade(contest, plugins, Options(cache=not no_cache, **running), by)
        if since:
            whole = contest.events.keys() >= {*plugins.events, *event_folders(root)}
            changes = changes_since(earlier, report, everyone=not contestant, every_event=whole)
            report = _with_changes(report, changes, format_name, plugins)
        status = _announce_trouble(report)
        with _guarding_stdout(format_name, plugins), blamed_on(f"the {format_name} report"):
            rendered = render(report)
    if format_name == "site" and not isinstance(rendered, str):
        rendered = {**scope.files(), **rendered}
    deliver(rendered, output, spreadsheet=format_name in ("csv", "tsv"))
    if format_name == "site" and output:
        notify(f"Wrote the site. Its front page is {output / 'index.html'}")
        tell_of_freeze(contest)
    return status


def _implied_format(output: Path | None) -> str:
    ending = output.suffix.lower() if output else ""
    if ending in (".html", ".htm"):
        notify(f"{output} will hold plain text. For web pages, pass --format site --output DIR.")
    return _BY_SUFFIX.get(ending, "table")


def _entrants(contest: Contest, contestant: str | None, format_name: str) -> Contest:
    """The contest with those who are to be graded. Gradescope's report needs somebody."""
    from grader.core.contest.reading import only_contestant
    from grader.plugins.exports.gradescope import nothing_submitted

    if contestant is None:
        if format_name == "gradescope" and not contest.contestants:
            reason = "a gradescope report is for one contestant, and this contest has none"
            raise BadSubmission(reason, *nothing_submitted(contest.events, contest.skipped))
        return contest
    try:
        return only_contestant(contest, contestant)
    except GradeError as error:  # it names other contestants, so it is not the advice
        raise BadSubmission(str(error), *nothing_submitted(contest.events, ())) from error


def _grade(contest: Contest, plugins: Plugins, options: Options, by: str) -> Report:
    from msgspec.structs import replace

    from grader.cli.progress import judge_with_progress
    from grader.core.grading import grade_contest

    with judge_with_progress(contest, plugins, options) as judge:
        for plugin in judge.events.values():
            event_commands(plugin, plugins)  # refuses a built-in name
        return replace(grade_contest(judge), by=by)


def _with_changes(report: Report, changes: Changes, format_name: str, plugins: Plugins) -> Report:
    """A format that has no place for them leaves them to stderr."""
    from msgspec.structs import replace

    from grader.core.reports.changes import add_changes
    from grader.core.reports.terminal.page import Page

    if format_name in plugins.reports and format_name not in ("table", "json"):
        add_changes(page := Page(), changes, report.contest.contestants)
        notify(click.unstyle(page.text()))
    return replace(report, changes=changes)


def _guarding_stdout(format_name: str, plugins: Plugins) -> AbstractContextManager[None]:
    """A package's report may print. Our own tables must see the real stdout, to fit its width."""
    from_package = format_name in plugins.reports and format_name != "table"
    return stdout_kept_clean() if from_package else nullcontext()


def _renderer(name: str, plugins: Plugins) -> Renderer:
    if name in plugins.reports:
        return plugins.reports[name]
    from tabulate import tabulate_formats

    from grader.plugins.tables import table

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
    for result in report.results:
        if result.plea:
            notify(f"{result.file} counts as failed, unless a ruling says otherwise: {result.plea}")
    errors = [
        r for r in report.results if any(o.verdict is Verdict.JUDGE_ERROR for o in r.outcomes)
    ]
    if not all(result.provoked for result in errors):
        notify("There were judge errors, so the standings are provisional.")
    return Status.FAILED if errors or report.failing_references else Status.OK
