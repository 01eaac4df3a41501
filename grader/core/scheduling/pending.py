"""A job that has been taken on: what is known of it, and what is still to be run."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple

from msgspec.structs import replace

from grader.core.scheduling.jobs import Job
from grader.core.scheduling.stops import NOT_RUN
from grader.core.scheduling.stopwatch import Stopwatch
from grader.model import MIB, Outcome, Verdict

_MOST_DATA = 64 * MIB  # in one piece, which a cluster is sent whole


class Piece(NamedTuple):
    """Some of a job's cases as a job of their own, with their places in the whole."""

    job: Job
    places: list[int]


class PendingJob:
    """Hands out a job's cases in pieces, and gathers their outcomes.

    A job that is likely to stop early runs a piece at a time, so that none is run in vain.
    """

    def __init__(self, job: Job, future: Future[tuple[Outcome, ...]], stopwatch: Stopwatch) -> None:
        self.job, self.future, self.stopwatch = job, future, stopwatch
        self.in_order = bool(job.stops.at_failure) and not job.should_pass
        self._known: list[Outcome | None] = [None] * len(job.cases)
        self._unstarted: deque[int] = deque()
        self._running = 0  # cases

    def recall(self, known: Sequence[Outcome | None]) -> int:
        """Take in what is known already, and return how many runs that spares."""
        self._known = list(known)
        for case, outcome in zip(self.job.cases, known, strict=True):
            if outcome and self.job.is_sample(case) and _shows_a_run(outcome):
                self.job = replace(self.job, has_run=True)
        self._plan()
        given = filter(None, settled(self.job, self._known))
        return sum(each.verdict.conclusive for each in given)

    @property
    def unfinished(self) -> int:
        return len(self._unstarted) + self._running

    @property
    def can_start(self) -> bool:
        return bool(self._unstarted) and not (self.in_order and self._running)

    def next_piece(self, most_cases: int) -> Piece:
        places: list[int] = []
        data = 0
        while self._unstarted and len(places) < most_cases and data < _MOST_DATA:
            places.append(self._unstarted.popleft())
            case = self.job.cases[places[-1]]
            data += case.input_size + case.answer_size
        return self._piece(places)

    def all_unstarted(self) -> Piece:
        places, self._unstarted = list(self._unstarted), deque()
        return self._piece(places)

    def record(self, piece: Piece, outcomes: Sequence[Outcome]) -> None:
        self._running -= len(piece.places)
        for place, outcome in zip(piece.places, outcomes, strict=True):
            # A piece may pass over a case for a failure that, in the whole, is not counted.
            if outcome.verdict is not Verdict.NOT_RUN:
                self._known[place] = outcome
        # A compile error is free, so a script that any piece has run cannot have one.
        if any(map(_shows_a_run, outcomes)):
            self.job = replace(self.job, has_run=True)
        if self.job.has_run and not piece.job.has_run:
            self._known = [None if _is_compile_error(each) else each for each in self._known]
        if self.in_order or not self.unfinished:
            self._plan()

    def outcomes(self) -> tuple[Outcome, ...]:
        return tuple(outcome or NOT_RUN for outcome in settled(self.job, self._known))

    def _plan(self) -> None:
        outcomes = settled(self.job, self._known)
        wanted = [place for place, outcome in enumerate(outcomes) if outcome is None]
        # Within a piece, a case that is met again is not run again, and may still end its group.
        if self.job.rules.by_content and not self.in_order:
            firsts = {self.job.cases[place].content: place for place in reversed(wanted)}
            wanted = sorted(firsts.values())
        self._unstarted = deque(wanted)

    def _piece(self, places: list[int]) -> Piece:
        self._running += len(places)
        cases = tuple(self.job.cases[place] for place in places)
        return Piece(replace(self.job, cases=cases), places)


def settled(job: Job, known: Sequence[Outcome | None]) -> list[Outcome | None]:
    """All that follows from what is known, which is the same however the job was cut up."""
    if error := {each.verdict: each for each in reversed(known) if each}.get(Verdict.COMPILE_ERROR):
        return [error] * len(known)
    if job.rules.by_content:
        pairs = list(zip((case.content for case in job.cases), known, strict=True))
        shared = {content: outcome for content, outcome in reversed(pairs) if outcome}
        known = [outcome or shared.get(content) for content, outcome in pairs]
    return job.stops.applied(job.cases, known)


def _is_compile_error(outcome: Outcome | None) -> bool:
    return outcome is not None and outcome.verdict is Verdict.COMPILE_ERROR


def _shows_a_run(outcome: Outcome) -> bool:
    return outcome.checker_failed or (outcome.verdict.conclusive and not _is_compile_error(outcome))
