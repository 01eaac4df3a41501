"""`grade events/`."""

from contextlib import nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.audience import Audience
from grader.cli.console import Status, notify, stdout_kept_clean
from grader.cli.options import (
    cache_option,
    chosen_events,
    contest_option,
    events_argument,
    running_options,
    scheduler_option,
    start_sandbox_search,
)
from grader.cli.output import deliver, earlier_files
from grader.cli.plugin_commands import event_commands
from grader.cli.refusals import refusal_reported
from grader.cli.reporters import FormatOption, implied_name, in_words, named, plugins_with_reports
from grader.core.loading import blamed_on
from grader.errors import BadSubmission, GradeError, suggestion
from grader.hookspecs import Reporter

if TYPE_CHECKING:
    from grader.model import Contest, Report


@Audience.ORGANISERS.command(
    "run", epilog="\b\nExample:\n  grade events/primes --format json --output results.json"
)
@events_argument
@click.option(
    "--format",
    "format_name",
    metavar="NAME",
    cls=FormatOption,
    describe=lambda reporters: f"{in_words(reporters)}.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="A file for the report, or a folder for one that has several.",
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
    from msgspec.structs import replace

    from grader.cli.recording import judge_with_record, take_stock, tell_of_the_record
    from grader.core.contest.finality import check_final
    from grader.core.contest.narrowing import one_entry_each, only_released
    from grader.core.contest.reading import read_contest
    from grader.core.feedback.rivals import among_rivals
    from grader.core.grading import grade_contest
    from grader.core.judging.opening import Options
    from grader.model import Request

    plugins = plugins_with_reports(format_name, output)
    name = format_name or implied_name(output, plugins.reports)
    reporter, culprit = named(name, plugins.reports), f"the {name} report"
    if reporter.folder_of and not output:
        raise GradeError(f"a {name} is a folder; name one with --output DIR")
    with refusal_reported(reporter, output):
        with stdout_kept_clean():
            root, names = chosen_events(events)
            whole = read_contest(root, plugins, names)
            contest = _entrants(whole, contestant)
            if contest.ranking not in plugins.rankings:  # other commands do without the default
                known = suggestion(contest.ranking, plugins.rankings)
                raise GradeError(f"contest.yaml needs a ranking, as none is the default; {known}")
            if reporter.for_contestant:
                contest = one_entry_each(only_released(contest, datetime.now(UTC)))
            all_events = frozenset(contest.lineup)
            written = earlier_files(output) if output and reporter.folder_of else frozenset()
            request = Request(by, contestant, (*names,), all_events, output, written)
            with blamed_on(culprit):
                reporter.check(contest, request)
            if since:
                from grader.core.reports.changes import changes_since, read_earlier

                earlier = read_earlier(since)
            with judge_with_record(contest, Options(cache=not no_cache, **running)) as judge:
                for plugin in judge.events.values():
                    event_commands(plugin, plugins)  # refuses a built-in name
                report = replace(grade_contest(judge), request=request)
                read_at = datetime.now(UTC) if reporter.for_contestant else None
                report = among_rivals(report, judge, whole, read_at)
                if not reporter.for_contestant:
                    check_final(report, datetime.now(UTC))
                if since:
                    report = replace(report, changes=changes_since(earlier, report))
                if judge.recorder and not reporter.for_contestant:
                    take_stock(report, judge.recorder)
                    tell_of_the_record(judge.recorder)
        _announce_changes(report, reporter)
        status = _announce_trouble(report)
        with nullcontext() if reporter.fits_terminal else stdout_kept_clean(), blamed_on(culprit):
            rendered, notices = reporter.render(report), [*reporter.notices(report)]
    deliver(rendered, output, spreadsheet=reporter.for_spreadsheets)
    for notice in notices:
        notify(notice)
    return status


def _entrants(contest: Contest, contestant: str | None) -> Contest:
    """With one contestant alone, the others' clocks still hold back `final` and the references."""
    from msgspec.structs import replace

    from grader.core.contest.finality import check_clocks
    from grader.core.contest.narrowing import only_contestant
    from grader.core.reports.wording import how_to_enter
    from grader.model.access import is_over

    check_clocks(contest, now := datetime.now(UTC))
    if contestant is None:
        return contest
    try:
        alone = only_contestant(contest, contestant)
    except GradeError as error:  # it names other contestants, so it is not the advice
        advice = "No file to grade was found.", how_to_enter(contest.events)
        raise BadSubmission(str(error), *advice) from error
    events = contest.events.values()
    if any(is_over(alone, each, now) and not is_over(contest, each, now) for each in events):
        return replace(alone, publish_references=False)
    return alone


def _announce_changes(report: Report, reporter: Reporter) -> None:
    if report.changes and not reporter.shows_changes:
        from grader.core.reports.changes import add_changes
        from grader.core.reports.terminal.page import Page

        add_changes(page := Page(), report.changes, report.contest.contestants)
        notify(click.unstyle(page.text()))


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
    if any(result.counts and not result.provoked for result in errors):
        notify("There were judge errors, so the standings are provisional.")
    return Status.FAILED if errors or report.failing_references else Status.OK
