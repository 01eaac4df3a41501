"""The checkers that leave the verdict to a package's own programs."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from grader.core.checking.base import Checked, Mend
from grader.core.checking.judgement import RIGHT, Judgement
from grader.core.checking.validators.reading import judgement_of, validator_failure
from grader.core.running.runner import Execution, Runner
from grader.core.running.validators import feedback_of, interact, validate
from grader.model import Case, Validation, as_blob

_NEXT_PASS = "nextpass.in"

Feedback = Mapping[str, bytes]


class ValidatorChecker:
    """Accepts what all of `validators` accept. An interactive problem has only one."""

    def __init__(self, validation: Validation, validators: Sequence[Runner]) -> None:
        self._validation, self._validators = validation, validators

    def check(self, case: Case, runner: Runner) -> Checked:
        one_pass = self._talk if self._validation.interactive else self._run
        feedback: Feedback = {}
        seconds = idled = 0.0  # in the pass that took longest
        for number in range(1, self._validation.passes + 1):
            (execution, judgement), left = one_pass(case, runner, feedback)
            seconds, idled = max(seconds, execution.run.seconds), max(idled, execution.run.idled)
            execution = replace(execution, run=replace(execution.run, seconds=seconds, idled=idled))
            if judgement is None or judgement.score is None or _NEXT_PASS not in left:
                return Checked(execution, judgement and _in_pass(number, judgement))
            if not judgement.score:
                return Checked(execution, validator_failure(f"it rejected, and wrote {_NEXT_PASS}"))
            feedback = {name: data for name, data in left.items() if name != _NEXT_PASS}
            case = _with_input(case, left[_NEXT_PASS])
        too_many = f"it asks for more passes than the limit of {self._validation.passes}"
        return Checked(execution, validator_failure(too_many))

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        return False  # what a validator says to the team is for its author to decide

    def _run(self, case: Case, runner: Runner, feedback: Feedback) -> tuple[Checked, Feedback]:
        execution = runner.run(case)
        if not execution.run.ended_well:
            return Checked(execution, None), {}
        judgement = RIGHT
        for validator in self._validators:
            run = validate(validator, case, execution.run.stdout, feedback)
            judgement, feedback = judgement_of(run), feedback_of(run)
            if not judgement.score:
                break
        return Checked(execution, judgement), feedback

    def _talk(self, case: Case, runner: Runner, feedback: Feedback) -> tuple[Checked, Feedback]:
        """Judge one pass of a dialogue.

        The side that fails first is at fault, since the other then meets the end of its input.
        """
        execution, run, validator_first = interact(self._validators[0], case, runner, feedback)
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


def _with_input(case: Case, data: bytes) -> Case:
    return Case(
        *(case.name, as_blob(data), case.answer, case.group, case.hidden),
        scene=case.scene,
        validator_args=case.validator_args,
    )


class StatusChecker:
    """Judges by the exit status, which is how an input validator gives its verdict."""

    def __init__(self, right_status: int) -> None:
        self._right_status = right_status

    def check(self, case: Case, runner: Runner) -> Checked:
        execution = runner.run(case)
        run = execution.run
        if run.exceeded or run.status < 0:
            return Checked(execution, None)
        if run.status == self._right_status:
            return Checked(execution, RIGHT)
        reason = runner.messages.summary(run.stderr or run.stdout)
        return Checked(execution, Judgement(0, reason or f"it exited with status {run.status}"))

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        return False
