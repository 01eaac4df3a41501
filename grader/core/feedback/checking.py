"""Judges one file for the person who wrote it."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from grader.core.feedback.explaining import Reader, feedback_on
from grader.core.feedback.feedback import Feedback
from grader.core.feedback.redaction import with_told_values
from grader.core.feedback.shrinking import smallest_failure
from grader.core.judging.judge import Judge
from grader.core.judging.suites import Suite
from grader.core.ranking.objectives import compared
from grader.core.ranking.rulings import as_ruled
from grader.errors import GradeError
from grader.model import Attempt, Event, FeedbackLevel, Report, Result


class Check(Struct, frozen=True):
    """All that its contestant may be told. `report` holds the one result."""

    event: Event
    result: Feedback
    report: Report


def check_attempt(judge: Judge, attempt: Attempt, shrink_seconds: float) -> Check:
    suite = judge.suite(attempt.event)
    if not suite.cases:
        raise GradeError(
            f"all the cases of {attempt.event} are hidden, so this pack cannot judge it"
        )
    result = result_with_evidence(judge, suite, attempt)
    report = judge.report([], [result])
    # All else is told in full here, but a hidden case's raw value only if the contest would.
    is_open = judge.contest.feedback is FeedbackLevel.FULL
    level = FeedbackLevel.FULL if is_open else FeedbackLevel.PUBLIC
    result = with_told_values(compared(result, suite.event, {}), level)
    shrink = partial(smallest_failure, seconds=shrink_seconds)
    feedback = feedback_on(
        judge, suite, attempt, result, Reader.LOCAL_CONTESTANT, FeedbackLevel.FULL, shrink
    )
    return Check(
        suite.event, feedback, replace(report, results=as_ruled([feedback], judge.contest))
    )


def result_with_evidence(judge: Judge, suite: Suite, attempt: Attempt) -> Result:
    """A result with what the program printed on each public case that it failed."""
    public = [case.name for case in suite.event.cases if not case.hidden]
    return judge.submit(attempt, suite, evidence=public).result()
