"""What the commands that use the record tell of it."""

import getpass
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from msgspec.structs import replace

from grader.cli.console import notify
from grader.cli.loaded import loaded_plugins
from grader.cli.progress import judge_with_progress
from grader.core.contest.reading import read_contest
from grader.core.judging.judge import Judge
from grader.core.judging.opening import Options
from grader.core.judging.recorder import Recorder
from grader.core.jury.stocktaking import Stocktaking
from grader.core.record.record import Record, record_of
from grader.core.record.serving import has_server
from grader.core.reports.wording import judged_elsewhere
from grader.errors import GradeError
from grader.model import Act, ActKind, Contest, Contestant, Report


@contextmanager
def judge_with_record(contest: Contest, options: Options) -> Iterator[Judge]:
    """With no cache it has no record either, and so runs everything and keeps nothing."""
    if not options.cache:
        with judge_with_progress(contest, loaded_plugins(), options) as judge:
            yield judge
        return
    with (
        record_of(contest, notify) as record,
        judge_with_progress(contest, loaded_plugins(), replace(options, record=record)) as judge,
    ):
        yield judge


@contextmanager
def graded(root: Path, options: Options) -> Iterator[tuple[Judge, Recorder, Report]]:
    """The whole contest as it stands, with no references and no hints."""
    contest = read_contest(root, loaded_plugins())
    with judge_with_progress(contest, loaded_plugins(), options) as judge:
        assert judge.recorder
        judge.suites()
        with judge.together():
            results = [judge.submit_entry(attempt) for attempt in contest.attempts]
        yield judge, judge.recorder, judge.report([], [each.result() for each in results])


@contextmanager
def record_to_change(root: Path) -> Iterator[Record]:
    record = Record(root)
    try:
        if not record.is_writable:
            raise GradeError(f"{record.database.path} cannot be written")
        yield record
    finally:
        record.close()


def take_stock(report: Report, recorder: Recorder) -> None:
    """Say which kept verdicts an edit changed, and log that, unless a server has the last word."""
    record, stock = recorder.record, Stocktaking(report, recorder)
    edit, is_served = stock.edit, record.is_served
    if record.is_writable and not is_served:
        stock.file(edit)
    told = report.changes.results if report.changes else {}
    if edit and not edit.changes.results.items() <= told.items():
        from grader.core.reports.changes import list_changes
        from grader.core.reports.terminal.page import Page

        page = Page()
        page.heading("An edit has changed these kept verdicts")
        list_changes(page, edit.changes, report.contest.contestants)
        if report.contest.events_with_objective:
            page.remark("Under an objective, these are the points if nobody does better.")
        if is_served:
            server = "The server" if has_server(report.contest.root) else "A restarted server"
            page.remark(f"{server} keeps the old ones until the jury runs: grade apply")
        notify(click.unstyle(page.text()))


def tell_of_the_record(recorder: Recorder) -> None:
    for event in sorted(recorder.unkept):
        notify(f"Warning: the folder of {event} changed as it judged, so no verdict is kept.")
    if recorder.record.log.waiting(ActKind.REJUDGE):
        notify("A rejudge is waiting, and does not count until you run: grade apply")
    elif recorder.elsewhere:
        notify(judged_elsewhere(len(recorder.elsewhere)))


def act_text(act: Act, people: Mapping[str, Contestant], *, is_waiting: bool = False) -> str:
    from grader.core.reports.acts import add_act
    from grader.core.reports.terminal.page import Page

    add_act(page := Page(), act, people, is_waiting=is_waiting)
    return page.text()


def user() -> str:
    """Who runs this command, as far as the system knows."""
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return ""
