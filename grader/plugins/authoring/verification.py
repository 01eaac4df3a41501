"""What `verify` finds out about an event."""

from msgspec import Struct

from grader.grading import Judge, slowest
from grader.model import Event, Finding, Level, Result, Verdict


class SolutionRow(Struct, frozen=True):
    """How one of the jury's own solutions did. `agrees` is None if it cannot run here."""

    file: str
    expected: str
    verdict: Verdict = Verdict.UNAVAILABLE
    points: float = 0
    agrees: bool | None = None
    seconds: float | None = None  # on its slowest case
    limit: float | None = None  # in its language


class Verification(Struct, frozen=True):
    """The findings on one event, which is None if it could not be read.

    `fitting_limit` is the time limit that its rule gives today.
    """

    findings: tuple[Finding, ...]
    event: Event | None = None
    solutions: tuple[SolutionRow, ...] = ()
    fitting_limit: float | None = None

    @property
    def sound(self) -> bool:
        return all(finding.level is not Level.FAIL for finding in self.findings)


def solution_row(
    judge: Judge, event: Event, file: str, expected: str, result: Result, agrees: bool
) -> SolutionRow:
    if result.verdict is Verdict.UNAVAILABLE:
        return SolutionRow(file, expected)
    seconds = None if result.verdict is Verdict.COMPILE_ERROR else slowest(result)
    limit = judge.limits(event, result.language).time
    return SolutionRow(file, expected, result.verdict, result.points, agrees, seconds, limit)


def first_failure(result: Result) -> str:
    if not result.failures():
        return result.note
    case, outcome = (result.reference_failures() or result.failures())[0]
    return f"{outcome.verdict} on {case.name}: {outcome.message}"
