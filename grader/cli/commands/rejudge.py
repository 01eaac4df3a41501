"""`grade rejudge`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.audience import Audience
from grader.cli.console import notify, stdout_kept_clean
from grader.cli.options import (
    contest_option,
    contest_root,
    running_options,
    scheduler_option,
    table_or_json_option,
)
from grader.cli.output import deliver
from grader.errors import GradeError

if TYPE_CHECKING:
    from grader.model import Report

_EXAMPLES = """\b
Examples:
  grade rejudge submissions/team-1/primes.pl
  grade rejudge --event primes --verdict time-limit && grade apply"""


@Audience.JURY.command("rejudge", epilog=_EXAMPLES)
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--event", metavar="NAME", multiple=True, help="Only this event's entries.")
@click.option("--contestant", metavar="FOLDER", multiple=True, help="Only this contestant's.")
@click.option("--language", metavar="NAME", multiple=True, help="Only those in this language.")
@click.option("--verdict", metavar="NAME", multiple=True, help="Only those with this verdict.")
@table_or_json_option
@running_options
@scheduler_option
@contest_option()
def command(files: tuple[Path, ...], format_name: str, **options: Any) -> None:
    """Run entries afresh, and show what would change.

    Nothing counts until `grade apply`. With no FILE and no option, every entry is run.
    """
    import secrets

    from msgspec.structs import replace

    from grader.cli.recording import graded, record_to_change, take_stock, user
    from grader.core.judging.opening import Options
    from grader.core.jury.rejudging import preview, propose, rejudged, rerun, with_results
    from grader.core.jury.selection import FILTERS, Selection
    from grader.model import ActKind, Waiting

    root = contest_root(*(each.absolute().parent for each in files))
    selection = Selection(files, {name: options.pop(name) for name in FILTERS})
    with stdout_kept_clean(), record_to_change(root) as record:
        if record.log.waiting(ActKind.EDIT):
            raise GradeError("an edit is waiting; first undo it, or run: grade apply")
        # Even the builds and the references' answers are made afresh.
        afresh = Options(cache=True, rejudge=secrets.token_hex(8), record=record, **options)
        with graded(root, afresh) as (judge, recorder, before):
            attempts = selection.among(before, judge.plugins.languages)
            take_stock(before, recorder)
            proposed, unjudged = rerun(judge, recorder, attempts)
            for each in unjudged:
                notify(f"Warning: {each.program.file} cannot be judged here, so it stays as it is.")
            if not proposed:
                raise GradeError("none of those entries can be judged here; see: grade doctor")
            after = with_results(before, rejudged(recorder, before.contest.attempts, proposed))
            after = replace(after, executed=judge.dispatcher.executed)
        if record.log.waiting(ActKind.REJUDGE):
            notify("This takes the place of the rejudge that was waiting.")
        act = preview(after, len(attempts) - len(unjudged), str(selection), user())
        propose(record, proposed, Waiting(afresh.rejudge, act))
    deliver(_rendered(after, format_name), None)
    notify(f"{act.details[0]}.\nNothing counts yet. Run `grade apply`, or `grade apply --discard`.")


def _rendered(after: Report, format_name: str) -> str:
    from grader.core.reports.changes import add_changes
    from grader.core.reports.json_report import document, dump
    from grader.core.reports.terminal.page import Page

    assert after.changes
    if format_name == "json":
        return dump(document(after))
    add_changes(page := Page(), after.changes, after.contest.contestants, is_preview=True)
    return page.text()
