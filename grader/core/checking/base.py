"""The one interface of all checkers, and those that need no plugin."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from grader.core.checking.answers import against_answers, against_files
from grader.core.checking.judgement import RIGHT, Judgement, failure_of, rejection_of
from grader.core.checking.lenient import with_leniency
from grader.core.running.runner import Execution, Runner
from grader.errors import WrongAnswer
from grader.hookspecs import Comparison
from grader.model import Case, Rules
from grader.model.problem import INTERACTOR

Mend = Callable[[str], str]
Pause = Callable[[], AbstractContextManager[object]]  # within it, another job may use the core


def unmended(output: str) -> str:
    return output


class Checked(NamedTuple):
    """`judgement` is None if the program failed before there was anything to judge."""

    execution: Execution
    judgement: Judgement | None

    @property
    def is_accepted(self) -> bool:
        return self.judgement is not None and self.judgement.score == 1


class Checker:
    """Judges one program on case after case. Several are at work at once, each in a thread.

    `tools` run the programs of `rules.validation`, which have sandboxes of their own.
    """

    def __init__(self, rules: Rules, tools: Sequence[Runner] = ()) -> None:
        self.rules, self.tools = rules, tools

    def judge(self, case: Case, execution: Execution) -> Judgement:
        """Judge a run that ended well."""
        raise NotImplementedError

    def check(self, case: Case, runner: Runner) -> Checked:
        """Run the program on the case, and judge it. One that talks to it overrides this."""
        execution = runner.run(case)
        if not execution.run.ended_well:
            return Checked(execution, None)
        try:
            judgement: object = self.judge(case, execution)
            if not isinstance(judgement, Judgement):
                raise TypeError(f"a checker's judge must return a Judgement, not {judgement!r}")
            return Checked(execution, judgement)
        except WrongAnswer as error:
            return Checked(execution, rejection_of(error))
        except OSError:  # the machine's trouble, which no entry is to answer for
            raise
        except Exception as error:
            return Checked(execution, failure_of(error))

    def answer(self, case: Case, runner: Runner) -> Checked:
        """Run a reference on a case that has no answer. The execution's `output` becomes that."""
        execution = runner.run(case)
        return Checked(execution, RIGHT if execution.run.ended_well else None)

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        """Whether a run's output would be right once it is mended. No verdict rests on this."""
        return False

    def check_files(self, case: Case, execution: Execution) -> Judgement:
        """Judge the files that a plugin's dialogue left."""
        return RIGHT


class ComparisonChecker(Checker):
    """Compares the output and the written files with the case's answers."""

    def __init__(self, rules: Rules, compare: Comparison) -> None:
        super().__init__(rules)
        self._compare = with_leniency(compare, rules.leniency)
        self._exact = rules.compare == "exact"

    def judge(self, case: Case, execution: Execution) -> Judgement:
        return self._compared(case, execution.output, execution)

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        return self._compared(case, mend(execution.output), execution) == RIGHT

    def check_files(self, case: Case, execution: Execution) -> Judgement:
        return against_files(self._compare, case, execution.files, exact=self._exact)

    def _compared(self, case: Case, output: str, execution: Execution) -> Judgement:
        return against_answers(self._compare, case, output, execution.files, exact=self._exact)


class WithheldChecker(Checker):
    """For a pack that lacks the event's judge. It calls no output right or wrong."""

    def check(self, case: Case, runner: Runner) -> Checked:
        execution, withheld = runner.run(case), self.rules.withheld
        # With nobody to talk to, a right program may crash as well.
        if not (execution.run.ended_well or withheld == INTERACTOR):
            return Checked(execution, None)
        told = f"this pack cannot judge it, since the organisers keep the event's {withheld}"
        return Checked(execution, Judgement(None, told, is_withheld=True))


class Answering(Checker):
    """For a reference whose output is to become the answer."""

    def __init__(self, checker: Checker) -> None:
        super().__init__(checker.rules)
        self._checker = checker

    def check(self, case: Case, runner: Runner) -> Checked:
        return self._checker.answer(case, runner)


class ExitStatusChecker(Checker):
    """Judges an input validator's run, by the status with which it `accepts` its input."""

    accepts = 0

    def check(self, case: Case, runner: Runner) -> Checked:
        execution = runner.run(case)
        run = execution.run
        if run.exceeded or run.status < 0:
            return Checked(execution, None)
        if run.status == self.accepts:
            return Checked(execution, RIGHT)
        reason = runner.messages.summary(run.stderr or run.stdout)
        return Checked(execution, Judgement(0, reason or f"it exited with status {run.status}"))
