"""The one interface of all checkers, and the two that need no plugin."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from grader.core.checking.answers import against_answers, against_files
from grader.core.checking.judgement import RIGHT, Judgement
from grader.core.running.runner import Execution, Runner
from grader.hookspecs import Comparison
from grader.model import Case
from grader.model.problem import INTERACTOR

Mend = Callable[[str], str]
Pause = Callable[[], AbstractContextManager[object]]  # within it, another job may use the core


def unmended(output: str) -> str:
    return output


class Checked(NamedTuple):
    """`judgement` is None if the program failed before there was anything to judge."""

    execution: Execution
    judgement: Judgement | None


class Checker(Protocol):
    def check(self, case: Case, runner: Runner) -> Checked:
        """Run the program on the case, in whatever way this checker needs, and judge it."""

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        """Whether a run's output would be right once it is mended. No verdict rests on this."""


class BatchChecker(Checker, Protocol):
    def check_files(self, case: Case, execution: Execution) -> Judgement:
        """Compare the files that a dialogue left with those that its case expects."""


class ComparisonChecker:
    """Compares the output and the written files with the case's answers."""

    def __init__(self, compare: Comparison, *, exact: bool) -> None:
        self._compare, self._exact = compare, exact

    def check(self, case: Case, runner: Runner) -> Checked:
        execution = runner.run(case)
        if not execution.run.ended_well:
            return Checked(execution, None)
        return Checked(execution, self._compared(case, execution.output, execution))

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        return self._compared(case, mend(execution.output), execution) == RIGHT

    def check_files(self, case: Case, execution: Execution) -> Judgement:
        return against_files(self._compare, case, execution.files, exact=self._exact)

    def _compared(self, case: Case, output: str, execution: Execution) -> Judgement:
        return against_answers(self._compare, case, output, execution.files, exact=self._exact)


class WithheldChecker:
    """For a pack that lacks the event's judge. It calls no output right or wrong."""

    def __init__(self, withheld: str) -> None:
        self._withheld = withheld

    def check(self, case: Case, runner: Runner) -> Checked:
        execution = runner.run(case)
        # With nobody to talk to, a right program may crash as well.
        if not (execution.run.ended_well or self._withheld == INTERACTOR):
            return Checked(execution, None)
        told = f"this pack cannot judge it, since the organisers keep the event's {self._withheld}"
        return Checked(execution, Judgement(None, told, is_withheld=True))

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        return False


class AnyOutputChecker:
    """For a reference whose output is to become the answer."""

    def check(self, case: Case, runner: Runner) -> Checked:
        execution = runner.run(case)
        return Checked(execution, RIGHT if execution.run.ended_well else None)

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        return False  # with no answer yet, nothing shows that a crashed run's output is whole

    def check_files(self, case: Case, execution: Execution) -> Judgement:
        return RIGHT
