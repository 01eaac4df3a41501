"""Takes out of a report what the public may not know yet."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime

from msgspec.structs import replace

from grader.core.contest.narrowing import only_contestant, only_events
from grader.core.ranking.objectives import Comparer
from grader.core.ranking.standings import Scoreboard
from grader.model import Attempt, Contest, Report, Result, Ruling, Status, Verdict
from grader.model.access import hides_results, visible_events


def pending_result(attempt: Attempt) -> Result:
    """Stands in for a result. It is made from the attempt, so it cannot give a verdict away."""
    return Result(
        contestant=attempt.contestant,
        event=attempt.event,
        language=attempt.program.language,
        file=attempt.program.file,
        received=attempt.received,
        uncounted=attempt.uncounted,
        pending=True,
        verdict=Verdict.NOT_RUN,
        points=0,
        groups=(),
        cases=(),
        outcomes=(),
    )


def as_public(
    report: Report, now: datetime, scoreboard: Scoreboard | None = None, reader: str | None = None
) -> Report:
    """The report for the public, or for one `reader` among the contestants.

    It has no event that is hidden from them, and no verdict from the freeze on.
    """
    contest = _for_reader(report.contest, now, reader)
    results, attempt_rulings = report.results, contest.attempt_rulings
    if len(contest.attempts) < len(report.contest.attempts):
        files = {each.program.file for each in contest.attempts}
        results = tuple(each for each in results if each.file in files)
        attempt_rulings = tuple(each for each in attempt_rulings if each.file in files)
    frozen = {
        each.program.file: pending_result(each)
        for each in (contest.attempts if contest.schedule.freeze else ())
        if contest.schedule.is_frozen(each.received)
    }
    results = tuple([frozen.get(each.file, each) for each in results]) if frozen else results
    touched = {(each.contestant, each.event) for each in frozen.values()}
    rivals = public_rivals(report.rivals, report.contest, now)
    contest = replace(
        contest,
        rulings=tuple(_public_rulings(contest, touched, results, rivals)),
        attempt_rulings=tuple(each for each in attempt_rulings if each.file not in frozen),
    )
    references = tuple(each for each in report.references if each.event in contest.events)
    shown = replace(report, contest=contest, references=references, results=results, rivals=rivals)
    return (scoreboard or Scoreboard()).ranked(shown)


def public_rivals(rivals: Iterable[Result], contest: Contest, now: datetime) -> tuple[Result, ...]:
    if hides_results(contest, now):
        return ()
    return tuple(each for each in rivals if not contest.schedule.is_frozen(each.received))


def _for_reader(contest: Contest, now: datetime, reader: str | None) -> Contest:
    contest = only_events(contest, visible_events(contest, reader, now))
    if hides_results(contest, now):
        contest = _alone(contest, reader)
    is_out, is_frozen = contest.is_disqualified, contest.schedule.is_frozen
    # To be seen upsolving an event is to be seen not to have solved it in the freeze.
    attempts = [
        each
        for each in contest.attempts
        if not (each.uncounted and (is_out(each.contestant) or is_frozen(each.received)))
    ]
    return replace(
        contest,
        attempts=tuple(attempts),
        rulings=tuple(each for each in contest.rulings if not is_out(each.contestant)),
        skipped=tuple(each for each in contest.skipped if not is_out(each.file.split("/")[1])),
    )


def _alone(contest: Contest, reader: str | None) -> Contest:
    """With nobody to compare them with, the reader has no rank."""
    if reader is None or reader not in contest.contestants or contest.is_disqualified(reader):
        return replace(
            contest, contestants={}, attempts=(), rulings=(), attempt_rulings=(), skipped=()
        )
    own = replace(contest.contestants[reader], status=Status.UNRANKED)
    return replace(only_contestant(contest, reader), contestants={reader: own})


def _public_rulings(
    contest: Contest,
    touched: Collection[tuple[str | None, str]],
    shown: Sequence[Result],
    rivals: Sequence[Result],
) -> Iterator[Ruling]:
    """Where a contestant has a frozen attempt, a ruling could tell how that did.

    One that takes away points from before the freeze cannot, so it stays, without its reason.
    """
    if events := {r.event for r in contest.rulings if (r.contestant, r.event) in touched}:
        # The points that the results came with may rest on a frozen best.
        concerned = tuple(each for each in shown if each.event in events)
        sure = tuple(r for r in contest.rulings if (r.contestant, r.event) not in touched)
        shown, _ = Comparer().compare(concerned, replace(contest, rulings=sure), rivals)
    for ruling in contest.rulings:
        if (subject := (ruling.contestant, ruling.event)) not in touched:
            yield ruling
        elif any(ruling.points < r.points for r in shown if (r.contestant, r.event) == subject):
            yield replace(ruling, reason="Its reason is given after the freeze")
