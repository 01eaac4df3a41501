"""Takes out of a report what the public may not know yet."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime

from msgspec.structs import replace

from grader.core.ranking.standings import Scoreboard
from grader.model import Attempt, Report, Result, Ruling, Verdict


def pending_result(attempt: Attempt) -> Result:
    """Stands in for a result. It is made from the attempt, so it cannot give a verdict away."""
    return Result(
        contestant=attempt.contestant,
        event=attempt.event,
        language=attempt.program.language,
        file=attempt.program.file,
        received=attempt.received,
        pending=True,
        verdict=Verdict.NOT_RUN,
        points=0,
        groups=(),
        cases=(),
        outcomes=(),
    )


def as_public(report: Report, now: datetime, scoreboard: Scoreboard | None = None) -> Report:
    """The public's report: no events before the start, and no verdicts from the freeze on."""
    contest = report.contest
    if contest.schedule.is_early(now):
        contest = replace(
            contest, events={}, attempts=(), skipped=(), rulings=(), attempt_rulings=()
        )
        return replace(report, contest=contest, references=(), results=(), standings=())
    frozen = {
        each.program.file: pending_result(each)
        for each in contest.attempts
        if contest.schedule.is_frozen(each.received)
    }
    results = tuple(frozen.get(each.file, each) for each in report.results)
    touched = {(each.contestant, each.event) for each in frozen.values()}
    contest = replace(
        contest,
        rulings=tuple(_public_rulings(contest.rulings, touched, results)),
        attempt_rulings=tuple(r for r in contest.attempt_rulings if r.file not in frozen),
    )
    standings = (scoreboard or Scoreboard()).standings(results, contest)
    return replace(report, contest=contest, results=results, standings=standings)


def _public_rulings(
    rulings: Iterable[Ruling], touched: Collection[tuple[str | None, str]], shown: Sequence[Result]
) -> Iterator[Ruling]:
    """Where a contestant has a frozen attempt, a ruling could tell how that did.

    One that takes away points from before the freeze cannot, so it stays, without its reason.
    """
    for ruling in rulings:
        if (subject := (ruling.contestant, ruling.event)) not in touched:
            yield ruling
        elif any(ruling.points < r.points for r in shown if (r.contestant, r.event) == subject):
            yield replace(ruling, reason="Its reason is given after the freeze")
