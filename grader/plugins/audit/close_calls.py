"""Finds the verdicts that a slightly different time limit would have changed."""

from collections.abc import Iterator, Sequence

from grader.grading import Judge, Suite
from grader.model import Result, Verdict
from grader.plugins.audit.findings import CloseCall, Entry

MARGIN = 1 / 5  # of the limit, either way


def close_calls(judge: Judge, suite: Suite, entries: Sequence[Entry]) -> Iterator[CloseCall]:
    """The entries that ended just within the time limit, or would have just beyond it.

    One that ran out of time was stopped there, so it is run again with a little more.
    """
    longer = suite.with_time_limit(suite.rules.limits.time * (1 + MARGIN))
    again = {
        each.result.file: judge.submit(each.attempt, longer)
        for each in entries
        if _timeouts(each.result)
    }
    for entry in entries:
        limit, was = judge.limits(suite.event, entry.attempt.program.language).time, entry.result
        if was.file in again:
            now = again[was.file].result()
            spared = [place for place in _timeouts(was) if _is_in_time(now, place)]
            if spared and (not _timeouts(now) or now.points > was.points):
                place = max(spared, key=lambda place: now.outcomes[place].seconds)
                seconds = now.outcomes[place].seconds
                yield CloseCall(entry.attempt, was.cases[place].name, seconds, limit, True)
        elif was.points or was.verdict is Verdict.ACCEPTED:
            case, outcome = max(was.judged(), key=lambda pair: pair[1].seconds)
            if outcome.seconds >= limit * (1 - MARGIN):
                yield CloseCall(entry.attempt, case.name, outcome.seconds, limit, False)


def _timeouts(result: Result) -> list[int]:
    """The places of the cases that used too much CPU. More time would not help one that waited."""
    return [
        place
        for place, outcome in enumerate(result.outcomes)
        if outcome.verdict is Verdict.TIME_LIMIT and outcome.seconds >= outcome.idled
    ]


def _is_in_time(result: Result, place: int) -> bool:
    verdict = result.outcomes[place].verdict
    return verdict.conclusive and verdict is not Verdict.TIME_LIMIT
