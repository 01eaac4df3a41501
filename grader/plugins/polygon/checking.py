"""Leaves the verdict to a package's checker, and to its interactor if it has one."""

from msgspec.structs import replace

from grader import Blob, Case
from grader.checkers import (
    Award,
    Checked,
    Checker,
    Judgement,
    Runner,
    interact,
    run_tool,
    tool_failure,
    tool_invocation,
)
from grader.plugins.polygon.outcomes import FAULTS, OK, judgement_of

# Each starts with a dot, so that no resource has its name. A folder for each case would be slow.
_INPUT, _OUTPUT, _ANSWER, _RESULTS = ".input", ".output", ".answer", ".results/"
_WRITTEN = f"{_RESULTS}output"  # by an interactor
_FOR_THE_CHECKER = Judgement(1)  # of a run in which nothing else has found fault
_PASSING = tuple(status for status in range(256) if status not in FAULTS)  # `_pc(n)` ends with n


class Testlib(Checker):
    """Its tools are the checker and then any interactor. Part of a score is no pass."""

    def check(self, case: Case, runner: Runner) -> Checked:
        execution, judgement = self._run(case, runner)
        if judgement is _FOR_THE_CHECKER:
            files: dict[str, Blob | bytes] = {**_given(case), _OUTPUT: execution.run.stdout}
            start = tool_invocation(self.tools[0], files, (_INPUT, _OUTPUT, _ANSWER))
            judgement = judgement_of(run_tool(start, b""), "the checker", _full_score(case))
        return Checked(execution, judgement and self.scored(judgement))

    def answer(self, case: Case, runner: Runner) -> Checked:
        execution, judgement = self._run(case, runner)
        has_passed = judgement and judgement.score
        return Checked(execution, Judgement(1) if has_passed else judgement)

    def _run(self, case: Case, runner: Runner) -> Checked:
        """The run as the checker is to see it, with what an interactor wrote as its output."""
        if len(self.tools) > 1:
            return self._talk(case, runner)
        execution, file = runner.run(case), self.rules.delivery.output_file
        if not execution.run.ended_well:
            return Checked(execution, None)
        if file and file not in execution.files:
            told = f"it did not write the file {file}, where its output is to go"
            return Checked(execution, Judgement(0, told, kind=f"no {file}"))
        return Checked(execution, _FOR_THE_CHECKER)

    def scored(self, judgement: Judgement) -> Judgement:
        if judgement.award:
            return tool_failure("the checker", "it gives points, and the package's tests have none")
        return judgement

    def _talk(self, case: Case, runner: Runner) -> Checked:
        """The side that fails first is at fault, as the other then meets the end of its input."""
        start = tool_invocation(self.tools[1], _given(case), (_INPUT, _WRITTEN, _ANSWER), _RESULTS)
        execution, run, interactor_first = interact(start, case, runner, _PASSING)
        judgement = judgement_of(run, "the interactor", _full_score(case))
        is_decisive = interactor_first and (run.status not in _PASSING or judgement.score is None)
        if not (is_decisive or execution.run.ended_well):
            return Checked(execution, None)
        if judgement.score == 1 and run.status == OK:
            judgement = _FOR_THE_CHECKER
        output = run.collected.get(_WRITTEN, b"")
        text, entry = output.decode(errors="surrogateescape"), execution.run
        return Checked(
            replace(execution, run=replace(entry, stdout=output), output=text), judgement
        )


class TestlibWithPoints(Testlib):
    """Part of a score passes the test, so that its group and those that depend on it go on."""

    def scored(self, judgement: Judgement) -> Judgement:
        if judgement.score and judgement.score < 1:
            return replace(judgement, score=1, award=Award(judgement.score, is_share=True))
        return judgement


def _given(case: Case) -> dict[str, Blob | bytes]:
    return {_INPUT: case.data, _ANSWER: case.answer or b""}


def _full_score(case: Case) -> float | None:
    return float(case.validator_args[0]) if case.validator_args else None
