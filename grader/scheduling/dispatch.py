"""Gets the outcomes of jobs: from the cache where it can, and otherwise from the pool."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from grader.model import Outcome, Verdict
from grader.scheduling.jobs import NOT_RUN, Job, after_timeouts
from grader.scheduling.pools import Pool

if TYPE_CHECKING:
    from grader.scheduling.cache import Cache

# A piece is saved when it ends, so a small one loses little. But each needs its own sandbox.
_SMALLEST_PIECE, _LARGEST_PIECE = 10, 500
_HEARTBEAT = 1.0


class Progress(Protocol):
    def expect(self, cases: int) -> None: ...

    def advance(self, cases: int) -> None: ...


class Dispatcher:
    def __init__(self, pool: Pool, cache: "Cache | None", progress: Progress | None) -> None:
        self.pool, self._cache, self._progress = pool, cache, progress
        self.executed = self.cached = 0

    def run(self, jobs: Sequence[Job]) -> list[tuple[Outcome, ...]]:
        """For each job, an outcome for each of its cases."""
        known = [self._recall(job) for job in jobs]
        missing = sum(outcomes.count(None) for outcomes in known)
        if self._progress and missing:
            self._progress.expect(missing)
        share = math.ceil(missing / self.pool.width)
        pieces = _pieces(jobs, known, min(max(share, _SMALLEST_PIECE), _LARGEST_PIECE))
        running: dict[Future[tuple[list[Outcome], int]], tuple[int, list[int], Job]] = {}
        while True:
            # Only a few are submitted ahead, so that waiting costs the same for any contest.
            for piece in islice(pieces, 2 * self.pool.width - len(running)):
                running[self.pool.submit(piece[2])] = piece
            if not running:
                break
            done, _ = wait(running, _HEARTBEAT, FIRST_COMPLETED)
            self.pool.check()
            for future in done:
                number, places, job = running.pop(future)
                outcomes, executed = future.result()
                self._record(job, outcomes, executed)
                for place, outcome in zip(places, outcomes, strict=True):
                    known[number][place] = outcome
        return [_settled(job, outcomes) for job, outcomes in zip(jobs, known, strict=True)]

    def _recall(self, job: Job) -> list[Outcome | None]:
        if not self._cache:
            return [None] * len(job.cases)
        found = after_timeouts(job.cases, self._cache.read(job, self._stamp(job)))
        self.cached += sum(1 for outcome in found if outcome and outcome is not NOT_RUN)
        return found

    def _record(self, job: Job, outcomes: list[Outcome], executed: int) -> None:
        self.executed += executed
        if self._cache:
            self._cache.write(job, self._stamp(job), outcomes)
        if self._progress:
            self._progress.advance(len(outcomes))

    def _stamp(self, job: Job) -> str:
        return f"{self.pool.sandbox} {self.pool.stamp(job.program.language)}"


def _settled(job: Job, known: list[Outcome | None]) -> tuple[Outcome, ...]:
    """The same outcomes however the job was cut up. One piece may alone meet a syntax error."""
    outcomes = tuple(outcome or NOT_RUN for outcome in after_timeouts(job.cases, known))
    broken = next((each for each in outcomes if each.verdict is Verdict.COMPILE_ERROR), None)
    return (broken,) * len(outcomes) if broken else outcomes


def _pieces(
    jobs: Sequence[Job], known: list[list[Outcome | None]], size: int
) -> Iterator[tuple[int, list[int], Job]]:
    """The work still to do: each piece with its job's number and its cases' places."""
    for number, job in enumerate(jobs):
        missing = [place for place, outcome in enumerate(known[number]) if outcome is None]
        for start in range(0, len(missing), size):
            places = missing[start : start + size]
            yield number, places, replace(job, cases=tuple(job.cases[place] for place in places))
