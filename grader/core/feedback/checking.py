"""Judges one file for the person who wrote it."""

from msgspec import Struct

from grader.core.feedback.hints import with_hints
from grader.core.feedback.redaction import for_contestant, public_part
from grader.core.feedback.shrinking import smallest_failure
from grader.core.judging.judge import Judge
from grader.core.judging.suites import Suite
from grader.errors import GradeError
from grader.model import Attempt, Case, Event, Outcome, Report, Result


class Check(Struct, frozen=True):
    """All that its contestant may be told. `report` holds the one result."""

    event: Event
    result: Result
    smallest: tuple[Case, Outcome] | None
    report: Report


def check_attempt(judge: Judge, attempt: Attempt, shrink_seconds: float) -> Check:
    suite = judge.suite(attempt.event)
    if not suite.cases:
        raise GradeError(
            f"all the cases of {attempt.event} are hidden, so this pack cannot judge it"
        )
    result = explained_result(judge, attempt, suite)
    smallest = smallest_failure(judge, suite, attempt.program, result, shrink_seconds)
    result = for_contestant(result)
    return Check(suite.event, result, smallest, judge.report([], [result]))


def explained_result(judge: Judge, attempt: Attempt, suite: Suite) -> Result:
    """A result with its hint, and with what the program printed on each public case it failed."""
    public = [case.name for case in public_part(suite.event).cases]
    result = judge.submit(attempt, suite, evidence=public).result()
    (hinted,) = with_hints(judge, [result], {attempt.event: suite})
    return hinted
