"""The checkers that leave the verdict to a package's own programs."""

from collections.abc import Mapping

from msgspec.structs import replace

from grader.checkers import (
    RIGHT,
    Checked,
    Checker,
    ExitStatusChecker,
    Judgement,
    Runner,
    interact,
    run_tool,
)
from grader.model import Case, as_blob
from grader.plugins.kattis.checkers.calling import ACCEPTS, feedback_of, invocation
from grader.plugins.kattis.checkers.reading import judgement_of, validator_failure

_NEXT_PASS = "nextpass.in"

FeedbackFiles = Mapping[str, bytes]


class OutputValidators(Checker):
    """Accepts what all of the validators accept. An interactive problem has only one."""

    def check(self, case: Case, runner: Runner) -> Checked:
        validation = self.rules.validation
        if not (validation and self.tools):
            return Checked(runner.run(case), validator_failure("the event has none"))
        one_pass = self._talk if validation.interactive else self._run
        feedback: FeedbackFiles = {}
        seconds = idled = 0.0  # in the pass that took longest
        for number in range(1, validation.passes + 1):
            (execution, judgement), left = one_pass(case, runner, feedback)
            seconds, idled = max(seconds, execution.run.seconds), max(idled, execution.run.idled)
            execution = replace(execution, run=replace(execution.run, seconds=seconds, idled=idled))
            if judgement is None or judgement.score is None or _NEXT_PASS not in left:
                return Checked(execution, judgement and _in_pass(number, judgement))
            if not judgement.score:
                return Checked(execution, validator_failure(f"it rejected, and wrote {_NEXT_PASS}"))
            feedback = {name: data for name, data in left.items() if name != _NEXT_PASS}
            case = case.changed(data=as_blob(left[_NEXT_PASS]))
        too_many = f"it asks for more passes than the limit of {validation.passes}"
        return Checked(execution, validator_failure(too_many))

    def _run(
        self, case: Case, runner: Runner, feedback: FeedbackFiles
    ) -> tuple[Checked, FeedbackFiles]:
        execution = runner.run(case)
        if not execution.run.ended_well:
            return Checked(execution, None), {}
        judgement = RIGHT
        for validator in self.tools:
            run = run_tool(invocation(validator, case, feedback), execution.run.stdout)
            judgement, feedback = judgement_of(run), feedback_of(run)
            if not judgement.score:
                break
        return Checked(execution, judgement), feedback

    def _talk(
        self, case: Case, runner: Runner, feedback: FeedbackFiles
    ) -> tuple[Checked, FeedbackFiles]:
        """Judge one pass of a dialogue.

        The side that fails first is at fault, since the other then meets the end of its input.
        """
        start = invocation(self.tools[0], case, feedback)
        execution, run, validator_first = interact(start, case, runner, [ACCEPTS])
        judgement = judgement_of(run)
        decisive = validator_first and not judgement.score
        if not (decisive or execution.run.ended_well):
            return Checked(execution, None), {}
        return Checked(execution, judgement), feedback_of(run)


def _in_pass(number: int, judgement: Judgement) -> Judgement:
    if number == 1 or judgement.score:
        return judgement
    jury = judgement.jury_message and f"in pass {number}: {judgement.jury_message}"
    public = f"in pass {number}: {judgement.public_message}"
    return replace(judgement, public_message=public, jury_message=jury)


class InputValidation(ExitStatusChecker):
    accepts = ACCEPTS
