"""Reads the jury's solutions, each with what its tags promise."""

from collections.abc import Iterator

from msgspec.structs import replace

from grader import GradeError
from grader.formats import Expectation, Solution, Verdict
from grader.plugins.polygon.descriptor import Element
from grader.plugins.polygon.programs import Programs
from grader.plugins.polygon.tests import group_name

_OK = frozenset([Verdict.ACCEPTED, Verdict.PARTIALLY_ACCEPTED])
# A run that we cut short for its output could have come to any of these.
_WA = frozenset([Verdict.WRONG_ANSWER, Verdict.OUTPUT_LIMIT])
_TL = frozenset([Verdict.TIME_LIMIT, Verdict.OUTPUT_LIMIT])
_ML = frozenset([Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT])
_FAILURES = _WA | _TL | _ML | {Verdict.RUNTIME_ERROR}


def _only(faults: frozenset[Verdict]) -> Expectation:
    return Expectation(permitted=_OK | faults, required=faults)


_MAIN, _ACCEPTED, _REJECTED, _NOT_RUN = "main", "accepted", "rejected", "do-not-run"
_TAGS = {
    _ACCEPTED: Expectation(permitted=_OK),
    _MAIN: Expectation(permitted=_OK),
    _REJECTED: Expectation(required=_FAILURES | {Verdict.PARTIALLY_ACCEPTED}),
    "wrong-answer": _only(_WA),
    "presentation-error": _only(_WA),
    "time-limit-exceeded": _only(_TL),
    "memory-limit-exceeded": _only(_ML),
    "time-limit-exceeded-or-memory-limit-exceeded": _only(_TL | _ML),
    "time-limit-exceeded-or-accepted": Expectation(permitted=_OK | _TL),
    "failed": Expectation(required=_FAILURES),
    _NOT_RUN: Expectation(),
}


def read_solutions(
    problem: Element, testset: str, programs: Programs, *, unbounded: bool
) -> tuple[Solution, ...]:
    """With the main one first. Where points have no maximum, any may count as `rejected`."""
    tags = {**_TAGS, _REJECTED: Expectation()} if unbounded else _TAGS
    solutions = []
    for each in sorted(problem.all("assets/solutions/solution"), key=_is_not_main):
        tag = each.choice("tag", *tags)
        is_right = tag in (_MAIN, _ACCEPTED)
        solution = Solution(
            file=each.one("source").path(),
            program=None,
            expected=Verdict.ACCEPTED if is_right else tag,
            expectations=(tags[tag], *_by_group(each, testset, tags)),
            fast_on=("",) if is_right else (),
        )
        solutions.append(_with_program(solution, each, programs))
    return tuple(solutions)


def _is_not_main(solution: Element) -> bool:
    return solution.get("tag").lower() != _MAIN


def _by_group(
    solution: Element, testset: str, tags: dict[str, Expectation]
) -> Iterator[Expectation]:
    for extra in solution.all("extra-tags/extra-tag"):
        if extra.get("testset") in ("", testset):
            paths = (group_name(extra.get("group")),)
            yield replace(tags[extra.choice("tag", *tags)], paths=paths)


def _with_program(solution: Solution, holder: Element, programs: Programs) -> Solution:
    if solution.expected == _NOT_RUN:
        return replace(solution, obstacle=f"its tag is {_NOT_RUN}")
    try:
        return replace(solution, program=programs.solution(holder))
    except GradeError as error:
        return replace(solution, obstacle=str(error))
