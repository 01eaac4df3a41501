"""Judges one file for the person who wrote it."""

from msgspec import Struct

from grader.errors import GradeError
from grader.feedback.hints import with_hints
from grader.judging.judge import Judge
from grader.model import Case, Event, Outcome, Program, Report, Result


class Check(Struct, frozen=True):
    """`report` holds the one result, hidden cases and all."""

    event: Event
    result: Result
    smallest: tuple[Case, Outcome] | None
    report: Report


def check_program(
    judge: Judge, event: Event, program: Program, contestant: str, shrink_seconds: float
) -> Check:
    suite = judge.suite(event)
    if not suite.cases:
        raise GradeError(f"all the cases of {event.name} are hidden, so this pack cannot judge it")
    results = judge.judge([(suite, program, contestant)], evidence=True)
    (result,) = with_hints(results, {event.name: suite}, judge.dispatcher)
    smallest = None
    if result.failures() and judge.host:
        from grader.feedback.shrinking import smallest_failure

        smallest = smallest_failure(judge.host, event, program, result, shrink_seconds)
    return Check(event, result, smallest, judge.report([], [result]))
