"""Judges one file for the person who wrote it."""

from functools import partial

from msgspec import Struct

from grader.core.feedback.explaining import Reader, feedback_on
from grader.core.feedback.feedback import Feedback
from grader.core.feedback.shrinking import smallest_failure
from grader.core.judging.judge import Judge
from grader.core.judging.suites import Suite
from grader.core.ranking.objectives import compared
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
    result = compared(result_with_evidence(judge, suite, attempt), suite.event, {})
    shrink = partial(smallest_failure, seconds=shrink_seconds)
    feedback = feedback_on(
        judge, suite, attempt, result, Reader.LOCAL_CONTESTANT, FeedbackLevel.FULL, shrink
    )
    return Check(suite.event, feedback, judge.report([], [feedback]))


def result_with_evidence(judge: Judge, suite: Suite, attempt: Attempt) -> Result:
    """A result with what the program printed on each public case that it failed."""
    public = [case.name for case in suite.event.cases if not case.hidden]
    return judge.submit(attempt, suite, evidence=public).result()
