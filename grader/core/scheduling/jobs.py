"""A job is one program with its cases. It is plain data, so any pool can run it."""

from typing import NamedTuple

from msgspec import Struct

from grader.core.running.building import Compiled
from grader.core.scheduling.stops import Stops
from grader.model import Case, Outcome, Program, Rules


class Job(Struct, frozen=True):
    """A program, the cases to run it on, and what is to be kept of each run."""

    rules: Rules
    program: Program
    cases: tuple[Case, ...]
    sample: Case | None = None  # the event's first public case, which may not be among them
    answering: bool = False  # keep each output as its case's answer, and do not judge it
    should_pass: bool = False  # as a reference should, so that no failure of it is remembered
    trusted: bool = False  # it is the event's own, and may follow another such in one sandbox
    evidence: frozenset[str] = frozenset()  # the cases on which a failure keeps what was printed
    is_rerun: bool = False  # whether those cases start cold, and a success keeps it too
    is_cold: bool = False  # whether it is to take no shortcut
    bypass_cache: bool = False  # whether to run the cases that the cache knows, too
    stops: Stops = Stops()
    compiled: Compiled = Compiled()  # filled in by the dispatcher, as are the next two
    compiled_validators: tuple[Compiled, ...] = ()
    has_run: bool = False  # on some case, so that a script can no longer be a compile error

    @property
    def validators(self) -> tuple[Program, ...]:
        return self.rules.validation.programs if self.rules.validation else ()

    @property
    def languages(self) -> list[str]:
        """All that a machine needs for it."""
        return sorted({each.language for each in (self.program, *self.validators)})

    def is_sample(self, case: Case) -> bool:
        return self.sample is not None and case.name == self.sample.name

    def in_running_order(self) -> list[tuple[int, Case]]:
        """The cases with their places, public first, so that no leftover can show hidden input."""
        return sorted(enumerate(self.cases), key=lambda pair: pair[1].hidden)


class JobDone(NamedTuple):
    """An outcome for each of a job's cases, and how many of them were run."""

    outcomes: list[Outcome]
    executed: int
    seconds: float = 0  # that it took, apart from waiting for turns
