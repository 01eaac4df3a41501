"""Tries a case as a fork first. That can only confirm it, and gives no program a second chance."""

from collections.abc import Callable

from grader.core.checking.base import Checked, Checker
from grader.core.running.forking import GIVEN_UP, forking, suits_a_fork
from grader.core.running.runner import Runner
from grader.model import Case

# Both are in accepted cases. A failure costs the run itself, and starting the server again.
_COST_OF_FAILING, _MOST_CREDIT = 2, 4
_REPEATS = 5


class TwoFaced(Exception):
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
        gain = 1 if _is_accepted(checked) else -_COST_OF_FAILING
        self._credit = min(max(self._credit + gain, -_MOST_CREDIT), _MOST_CREDIT)
        return checked

    def _tried(self, case: Case, cold: Callable[[], Checked]) -> Checked:
        forked = self._checker.check(case, self._forking)
        if _is_accepted(forked):
            self._has_confirmed = True
            return forked
        if forked.execution.run is GIVEN_UP:
            self._is_off = True
            return cold()
        if _has_no_verdict(forked):  # a judge that hangs is not asked the same thing again
            return forked if self._is_repeated_cold(case, forked) else cold()
        return self._settled(case, forked, cold())

    def _is_repeated_cold(self, case: Case, forked: Checked) -> bool:
        first, again = forked.execution, self._cold.run(case)
        return again.run.ended_well and (again.output, again.files) == (first.output, first.files)

    def _settled(self, case: Case, forked: Checked, cold: Checked) -> Checked:
        if not _is_accepted(cold):
            return cold
        # If it can pass as a fork too, then it failed by chance, as it might have done cold.
        repeats = (self._checker.check(case, self._forking) for _ in range(_REPEATS))
        is_chance = any(map(_is_accepted, repeats))
        self._is_off = True
        if is_chance:
            return forked
        if forked.judgement and self._has_confirmed and self._may_retract:
            raise TwoFaced  # or it could try one answer as a fork, and another cold
        return cold


def _is_accepted(checked: Checked) -> bool:
    return checked.judgement is not None and checked.judgement.score == 1


def _has_no_verdict(checked: Checked) -> bool:
    return checked.judgement is not None and checked.judgement.score is None
