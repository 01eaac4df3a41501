"""A job is one program with its cases. It is plain data, so any pool can run it."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from grader.core.running.building import Compiled
from grader.model import Case, Outcome, Program, Rules, Verdict

NOT_RUN = Outcome(Verdict.NOT_RUN, message="an earlier case in its group ran out of time")
_RULED_OUT = Outcome(Verdict.NOT_RUN, message="an earlier case has failed")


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
    witnessed: bool = False  # whether those cases start cold, and a success keeps it too
    until_failure: bool = False
    afresh: bool = False  # whether to run the cases that the cache knows, too
    stops: Mapping[str, frozenset[str]] | None = None  # the groups that a failure in each one ends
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

    @property
    def shares_outcomes(self) -> bool:
        """Whether equal cases are run only once. A plugin's judge could tell them apart."""
        return self.rules.by_content

    def is_sample(self, case: Case) -> bool:
        return self.sample is not None and case.name == self.sample.name

    def in_running_order(self) -> list[tuple[int, Case]]:
        """The cases with their places, public first, so that no leftover can show hidden input."""
        return sorted(enumerate(self.cases), key=lambda pair: pair[1].hidden)

    def ended_groups(self, case: Case, outcome: Outcome) -> Collection[str]:
        """Those whose later cases need not run after this outcome, as they could earn nothing."""
        if self.stops is not None:
            return self.stops.get(case.group, ()) if outcome.verdict.failed else ()
        too_slow = outcome.verdict is Verdict.TIME_LIMIT and not self.rules.each_case_scores
        return [case.group] if too_slow else ()


class JobDone(NamedTuple):
    """An outcome for each of a job's cases, and how many of them were run."""

    outcomes: list[Outcome]
    executed: int
    seconds: float = 0  # that it took, apart from waiting for turns


def after_stops(job: Job, outcomes: Iterable[Outcome | None]) -> list[Outcome | None]:
    """The rest of a group that has ended are not-run, however the work was divided."""
    ended: set[str] = set()
    settled: list[Outcome | None] = []
    for case, outcome in zip(job.cases, outcomes, strict=True):
        if case.group in ended:
            outcome = NOT_RUN if job.stops is None else _RULED_OUT
        elif outcome:
            ended.update(job.ended_groups(case, outcome))
        settled.append(outcome)
    return _after_first_failure(job, settled) if job.until_failure else settled


def _after_first_failure(job: Job, outcomes: list[Outcome | None]) -> list[Outcome | None]:
    """A failure ends the job, whether it comes from this piece, another one or the cache."""
    settled, has_failed = list(outcomes), False
    for place, _ in job.in_running_order():
        if has_failed:
            settled[place] = _RULED_OUT
        elif outcome := outcomes[place]:
            has_failed = outcome.verdict.failed
    return settled
