"""Tries a case as a fork first. That can only confirm it: every failure is a cold run's."""

import time
from collections.abc import Callable

from grader.core.checking.base import Checked, Checker
from grader.core.running.forking import NEAR_A_LIMIT, forking, suits_a_fork
from grader.core.running.runner import Runner
from grader.core.running.warm import NOT_RUN
from grader.model import Case

# Both are in accepted cases. A failure costs the run itself, and starting the server again.
_COST_OF_FAILING, _MOST_CREDIT = 2, 4
_MOST_REPEATS, _SECONDS_OF_REPEATS = 50, 2
_QUICK = 0.1  # seconds by the clock, in which a fork would have been far from its margin


class ForksDiffer(Exception):
    """A program answers in one way as a fork and in another cold, so none of its forks counts."""


class ForkShortcut:
    """One program's. It is tried while most of the program's recent cases were accepted."""

    def __init__(self, checker: Checker, runner: Runner, *, may_retract: bool) -> None:
        self._checker, self._may_retract = checker, may_retract
        self._cold, self._forking = runner, forking(runner)
        self._credit, self._is_off, self._has_confirmed = 0, False, False

    def check(self, case: Case, cold: Callable[[], Checked]) -> Checked:
        is_worth_trying = self._credit >= 0 and not self._is_off and suits_a_fork(case)
        checked = self._tried(case, cold) if is_worth_trying else cold()
        gain = 1 if checked.is_accepted else -_COST_OF_FAILING
        self._credit = min(max(self._credit + gain, -_MOST_CREDIT), _MOST_CREDIT)
        return checked

    def _tried(self, case: Case, cold: Callable[[], Checked]) -> Checked:
        forked = self._checker.check(case, self._forking)
        if forked.is_accepted:
            self._has_confirmed = True
            return forked
        if forked.judgement and forked.judgement.score is None:
            # A judge that hangs is not asked the same thing again.
            return forked if self._prints_the_same_cold(case, forked) else cold()
        run, began = forked.execution.run, time.monotonic()
        checked = cold()
        self._is_off = run is NOT_RUN or run is NEAR_A_LIMIT or checked.is_accepted
        is_explained = run is NOT_RUN or (run is NEAR_A_LIMIT and self._is_heavy(checked, began))
        if is_explained or not checked.is_accepted:
            return checked
        if failure := _same_failure(forked, cold):
            self._is_off = False
            return failure
        if forked.judgement and self._has_confirmed and self._may_retract:
            raise ForksDiffer  # or it could try one answer as a fork, and another cold
        return checked

    def _prints_the_same_cold(self, case: Case, forked: Checked) -> bool:
        first, again = forked.execution, self._cold.run(case)
        return again.run.ended_well and (again.output, again.files) == (first.output, first.files)

    def _is_heavy(self, cold: Checked, began: float) -> bool:
        is_large = cold.execution.run.memory > self._cold.setup.limits.memory / 2
        return is_large or time.monotonic() - began > _QUICK + self._cold.startup.seconds


def _same_failure(forked: Checked, cold: Callable[[], Checked]) -> Checked | None:
    """A cold run that fails as the fork did. Without it, chance would get a second try."""
    deadline = time.monotonic() + _SECONDS_OF_REPEATS
    for _ in range(_MOST_REPEATS):
        if not (again := cold()).is_accepted and _kind(again) == _kind(forked):
            return again
        if time.monotonic() > deadline:
            break
    return None


def _kind(failed: Checked) -> tuple[bool, bool]:
    """Tells a wrong output, a limit and a crash apart."""
    return failed.judgement is None, failed.execution.run.exceeded is None
