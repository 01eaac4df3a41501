"""`grade apply`."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from grader.cli.audience import Audience
from grader.cli.console import notify, stdout_kept_clean
from grader.cli.options import contest_option, contest_root, running_options, scheduler_option
from grader.cli.output import deliver
from grader.errors import GradeError

if TYPE_CHECKING:
    from grader.core.record.record import Record
    from grader.model import Act, Waiting

_NOTHING = "Nothing is waiting."


@Audience.JURY.command(
    "apply", epilog="\b\nExample:\n  grade rejudge --event primes && grade apply"
)
@click.option("--discard", is_flag=True, help="Drop the rejudge that is waiting.")
@running_options
@scheduler_option
@contest_option()
def command(discard: bool, **running: Any) -> None:
    """Make a rejudge count, or an edit that the server holds.

    If both are waiting, the rejudge goes first. `grade log` shows them.
    """
    from grader.cli.recording import act_text, record_to_change, user
    from grader.core.entries.profiles import people_in
    from grader.core.jury import rejudging
    from grader.core.jury.approving import ask_to_apply
    from grader.core.record.record import has_record
    from grader.core.record.serving import has_server
    from grader.model import ActKind

    if not has_record(root := contest_root()):
        notify(_NOTHING)
        return
    with stdout_kept_clean(), record_to_change(root) as record:
        rejudge, edit = record.log.waiting(ActKind.REJUDGE), record.log.waiting(ActKind.EDIT)
        if discard:
            if not rejudge:
                advice = "; to drop an edit, put its files back as they were" if edit else ""
                raise GradeError(f"no rejudge is waiting{advice}")
            rejudging.discard(record, rejudge, user())
            notify("The rejudge is dropped, and the verdicts stay as they were.")
            return
        if has_server(root):
            waiting = rejudge or edit
            act = ask_to_apply(
                record, waiting.id if waiting else "", user(), partial(has_server, root)
            )
        else:
            act = _with_no_server(record, rejudge, running)
        if rejudge and edit:
            notify("An edit is still waiting. To see it: grade log")
    if act:
        deliver(act_text(act, people_in(root)), None)
    else:
        notify(_NOTHING)


def _with_no_server(record: Record, rejudge: Waiting | None, running: dict[str, Any]) -> Act | None:
    from msgspec.structs import replace

    from grader.cli.recording import act_text, graded, take_stock, user
    from grader.core.judging.opening import Options
    from grader.core.jury.rejudging import adopt, rejudged, renew_cache, with_results
    from grader.core.jury.stocktaking import Stocktaking
    from grader.model import Act, ActKind

    held = record.log.waiting(ActKind.EDIT)
    if not (rejudge or record.is_served):
        return None
    options = Options(cache=True, record=record, **running)
    with graded(record.database.root, options) as (_, recorder, report):
        if rejudge:
            results = rejudged(recorder, report.contest.attempts, record.outcomes.proposed())
            if record.is_served and Stocktaking(report, recorder).edit:
                raise GradeError("an edit is waiting too; undo it, or start the server first")
            take_stock(report, recorder)
            renew_cache(record, rejudge, notify)
            return adopt(recorder, rejudge, with_results(report, results), user())
        stock = Stocktaking(report, recorder)
        act = replace(stock.edit or Act(kind=ActKind.EDIT), author=user())
        if held and held.basis != stock.basis:
            record.log.set_waiting(ActKind.EDIT, None)
            notify(act_text(act, report.contest.contestants, is_waiting=True))
            raise GradeError(
                "the folder has changed since its preview, and only a server can say what it "
                "would reveal; start one, or to apply it as it is, run this again"
            )
        if held:
            act = replace(act, files=held.act.files, cautions=held.act.cautions)
        with record.database.writing():
            stock.file(act)
            record.log.set_waiting(ActKind.EDIT, None)
            record.set_served(False)
        return act
