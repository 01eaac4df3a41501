"""Judges one file for the person who wrote it."""

from msgspec import Struct

from grader.errors import GradeError
from grader.judging.court import Court
from grader.judging.hints import with_hints
from grader.model import Case, Event, Outcome, Program, Report, Result


class Check(Struct, frozen=True):
    """`report` holds the one result, hidden cases and all."""

    event: Event
    result: Result
    smallest: tuple[Case, Outcome] | None
    report: Report


def check_program(
    court: Court, event: Event, program: Program, contestant: str, shrink_seconds: float
) -> Check:
    suite = court.suite(event)
    if not suite.cases:
        raise GradeError(f"all the cases of {event.name} are hidden, so this pack cannot judge it")
    results = court.judge([(suite, program, contestant)], evidence=True)
    (result,) = with_hints(results, {event.name: suite}, court.dispatcher)
    smallest = None
    if result.failures() and court.bench:
        from grader.judging.shrinking import smallest_failure

        smallest = smallest_failure(court.bench, event, program, result, shrink_seconds)
    return Check(event, result, smallest, court.report([], [result]))
