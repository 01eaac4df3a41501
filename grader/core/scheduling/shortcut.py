"""Tries a job's cases warm, for as long as that saves more than it costs."""

from grader.core.checking.base import Checker
from grader.core.checking.verdicts import confirm_case
from grader.core.running.warm import WarmRunner
from grader.model import Case, Outcome

# Both are in starts of the runtime, of which each confirmed case saves one.
_STAKE = 0.25  # what may be lost before anything is saved: a few quick failures
_RESTART = 2  # with the vetting, and the code that its first case loads


class WarmShortcut:
    """Confirms cases in a runtime that stays up between them.

    Its first try is free, since nothing else can show whether the program is right.
    """

    def __init__(self, checker: Checker, runner: WarmRunner) -> None:
        self._checker, self._runner = checker, runner
        self._confirmed = 0
        self._needed_seconds: float | None = None  # of the first try, and of confirmed cases

    def confirm(self, case: Case) -> Outcome | None:
        """The case's outcome if it is accepted warm. None leaves it to a cold run."""
        if not self._pays():
            return None
        outcome = confirm_case(self._checker, self._runner, case)
        self._confirmed += outcome is not None
        if self._needed_seconds is None:
            self._needed_seconds = self._runner.seconds_spent()
        elif outcome:
            self._needed_seconds += outcome.seconds
        return outcome

    def _pays(self) -> bool:
        if self._needed_seconds is None:
            return True
        runner = self._runner
        saved = self._confirmed + _STAKE - (0 if runner.is_running else _RESTART)
        return runner.seconds_spent() - self._needed_seconds < saved * runner.start_seconds
