"""Derives an event's time limit from its right solutions."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from grader.core.judging.suites import Suite
from grader.core.scheduling.stops import Stops
from grader.model import (
    Attempt,
    Event,
    Outcome,
    Program,
    Result,
    Solution,
    Timing,
    Verdict,
    failed,
    total,
)
from grader.model.groups import covers

GENEROUS_LIMIT = 60  # seconds, for a solution while it is being timed
_STARTING = 0.5  # seconds past a limit that a runtime's start could still be forgiven
_LEAST_MARGIN = 1.1  # between two timings that noise would not swap
_SAYS_NOTHING = (Verdict.COMPILE_ERROR, Verdict.UNAVAILABLE, Verdict.TIME_LIMIT)


class Timed(Struct, frozen=True):
    """A solution's run under some other limit. `factor` is its language's, on the time limit."""

    program: Program
    result: Result
    factor: float
    paths: Sequence[str] = ("",)  # the cases that bound the limit


def jury_solutions(event: Event) -> Sequence[Solution]:
    """Those that its format lists, or else its references."""
    right = Verdict.ACCEPTED
    return event.solutions or [
        Solution(
            file=PurePath(each.file).name,
            program=each,
            expected=right,
            verdicts=frozenset([right]),
            fast_on=("",),
        )
        for each in event.references
    ]


def fast_solutions(event: Event) -> list[Solution]:
    """Those that the limit must leave room for."""
    return [each for each in jury_solutions(event) if each.fast_on and each.program]


def slow_solutions(event: Event) -> list[tuple[Program, tuple[str, ...]]]:
    """Those that the limit must stop, each with the cases and groups on which it must."""
    return [
        (each.program, each.slow_on or ("",))
        for each in event.solutions
        if each.program and (each.slow_on or each.expected == Verdict.TIME_LIMIT)
    ]


def start_timing(
    suite: Suite, submit: Callable[[Attempt, Suite], Future[Result]]
) -> list[tuple[Program, Future[Result]]]:
    started = []
    for solution in fast_solutions(suite.event):
        assert solution.program
        stops = None if solution.verdicts else Stops(at_timeout=True)
        cases = replace(suite.only(solution.fast_on), stops=stops)
        attempt = Attempt(None, suite.event.name, solution.program)
        started.append((solution.program, submit(attempt, cases)))
    return started


def derived_limit(event: Event, runs: Sequence[Timed]) -> float | None:
    """The limit that the right solutions call for, if they tell."""
    seconds = time_needed(event, runs)
    return None if seconds is None else limit_for(event.timing, seconds)


def time_needed(event: Event, runs: Sequence[Timed]) -> float | None:
    """None if every reference fails, or if a run was spoilt by a fault of ours."""
    outcomes = [outcome for run in runs for outcome in run.result.outcomes]
    if any(outcome.verdict is Verdict.JUDGE_ERROR for outcome in outcomes):
        return None
    references = [run.result for run in runs if run.program in event.references]
    if references and all(each.reference_failures() or each.undecided for each in references):
        return None
    seconds = [
        slowest(run.result, run.paths) / run.factor
        for run in runs
        if all(
            outcome.verdict not in _SAYS_NOTHING
            for case, outcome in run.result.judged()
            if covers(run.paths, case.name)
        )
    ]
    return max(seconds, default=None)


def limit_below(timing: Timing, slow: float, fast: float) -> float | None:
    """A limit that stops a solution of `slow` seconds, and if it can, spares one of `fast`.

    None if the slow one is so quick that no honest entry could keep within it.
    """
    if slow < _STARTING:
        return None
    wanted = max(slow / timing.margin, math.sqrt(slow * fast))
    return math.floor(min(wanted, slow / _LEAST_MARGIN) * 100) / 100


def slowest(result: Result, paths: Sequence[str] = ("",)) -> float:
    seconds = (outcome.seconds for case, outcome in result.judged() if covers(paths, case.name))
    return max(seconds, default=0)


def limit_for(timing: Timing, seconds: float) -> float:
    """The least limit that the rule allows, where the slowest right solution takes so long."""
    steps = math.ceil(round(seconds * timing.multiplier / timing.resolution, 6))
    return total([max(steps, 1) * timing.resolution])


def clear_outcomes(run: Timed, lower_limit: float) -> dict[str, Outcome]:
    """By case, those that the run would have had under a lower limit, where that is clear."""
    limit = lower_limit * run.factor
    known: dict[str, Outcome] = {}
    for case, outcome in run.result.judged():
        if outcome.verdict is Verdict.TIME_LIMIT or outcome.seconds > limit + _STARTING:
            too_slow = failed(Verdict.TIME_LIMIT, f"it used over {limit:g} s of CPU")
            known[case.name] = replace(too_slow, seconds=outcome.seconds)
        elif max(outcome.seconds, outcome.idled) <= limit and _is_as_run(outcome):
            known[case.name] = outcome
    return known


def _is_as_run(outcome: Outcome) -> bool:
    """Whether it tells how the program did, and scoring has not touched it."""
    return outcome.verdict.conclusive and outcome.verdict is not Verdict.PARTIALLY_ACCEPTED
