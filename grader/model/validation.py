"""What judges a problem package's inputs and outputs."""

from collections.abc import Mapping

from msgspec import Struct

from grader.model.attempt import Program
from grader.model.blob import Blob
from grader.model.case import Case, Environment


class Validation(Struct, frozen=True):
    """The event's own `programs` that its checker runs, each in a sandbox, and their limits."""

    programs: tuple[Program, ...] = ()
    interactive: bool = False
    passes: int = 1
    time: float = 60  # CPU seconds for one run of a program
    memory: float = 2048  # MiB, as is the next
    output: float = 8

    @property
    def is_dialogue(self) -> bool:
        """Whether the validator feeds the entry: as it runs, or for a further pass."""
        return self.interactive or self.passes > 1


class InputValidator(Struct, frozen=True):
    """Checks inputs, with `args` for each case by name. With no `program`, it cannot be run."""

    program: Program | None
    args: Mapping[str, tuple[str, ...]] = {}
    checker: str = ""  # tells from a run of it whether the input is legal

    def runnable(self) -> Program:
        """Raises ValueError if it cannot be read."""
        assert self.program
        return self.program

    def environment(self, case: Case) -> Environment:
        return Environment((*self.args[case.name], *case.args), case.environment.files)


class ValidatorTests(Struct, frozen=True):
    """Inputs, and cases each with an output, that show whether the validators work."""

    invalid_inputs: tuple[Case, ...] = ()
    invalid_outputs: tuple[tuple[Case, Blob], ...] = ()
    valid_outputs: tuple[tuple[Case, Blob], ...] = ()
    valid_inputs: tuple[Case, ...] = ()
