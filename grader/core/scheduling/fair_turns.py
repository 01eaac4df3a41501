"""Turns for when people are waiting: no program holds another up for more than a moment."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import get_ident

from grader.core.sandbox.health import has_room_for_more
from grader.core.scheduling.turns import OWNER, Owner, Turns

# All of these are in seconds.
_LEAD = 0.2  # that a job may be ahead of one that waits, so that equals do not keep swapping
_HEAD_START = 1  # that a newcomer has over the jobs that were there, however long those have run
_SLICE = 1  # after which one build or case no longer keeps a shorter job from starting beside it
_DRAINING, _QUIET = 2, 4  # that a loner waits for the machine, and that it may claim it in all
_REST = 2 * _QUIET  # with no claim, after one that held somebody up


@dataclass
class _Claim:
    job: int
    since: float


class FairTurns(Turns):
    """A turn goes to the job that has run for the least time, so a short one passes a long one.

    But a newcomer counts as if it had run almost as long as the others, or a stream of new jobs
    would keep a long one waiting for ever. And it carries on from its owner's earlier jobs of its
    kind, so that an audit's many short ones count as a few long ones.

    Limits are on CPU time, so a long run loses nothing by sharing its core with a newcomer.
    """

    _patience = 0.1

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self._began: dict[int, float] = {}  # when each job's present case did
        self._claim: _Claim | None = None
        self._resting_until = 0.0
        self._pace = 0.0  # the highest level that all present jobs have ever had at once
        self._first_level: dict[int, float] = {}

    @contextmanager
    def alone(self) -> Iterator[bool]:
        with super().alone() as is_alone:
            try:
                yield is_alone
            finally:
                with self._changed:
                    if self._claim and self._claim.job == get_ident():
                        self._claim = None

    def offer(self) -> None:
        job = get_ident()
        with self._changed:
            now = self._began[job] = time.monotonic()
            self._keep_pace(now)
            is_passed = any(self._is_ahead(job, other, now) for other in self._in_line(now))
            if is_passed or self._is_claimed(now) or len(self._running) > self.jobs:
                self._give()
                self._take()

    @contextmanager
    def _weighed(self, kind: str) -> Iterator[None]:
        job, levels = get_ident(), (OWNER.get() or Owner()).levels
        with self._changed:
            self._keep_pace(time.monotonic())
            self._first_level[job] = max(self._pace - _HEAD_START, levels.get(kind, -math.inf))
        yield
        with self._changed:
            levels[kind] = max(self._level(job, time.monotonic()), levels.get(kind, -math.inf))

    def _take(self) -> None:
        with self._changed:
            super()._take()
            self._began[get_ident()] = time.monotonic()

    def _may_start(self, job: int, now: float) -> bool:
        if self._claim and self._claim.job == job:
            return not self._running or now > self._claim.since + _DRAINING
        if self._is_claimed(now):
            if job not in self._loners:
                self._resting_until = now + _REST
            return False
        if job != min(self._in_line(now), key=lambda each: self._level(each, now), default=None):
            return False
        if job in self._loners:
            self._claim = _Claim(job, now)
            return not self._running
        in_the_way = [each for each in self._running if not self._overstays(each, job, now)]
        is_free = len(self._running) < self.jobs
        return is_free or (len(in_the_way) < self.jobs and has_room_for_more())

    def _is_claimed(self, now: float) -> bool:
        return self._claim is not None and now < self._claim.since + _QUIET

    def _in_line(self, now: float) -> list[int]:
        is_resting = now < self._resting_until
        return [job for job in self._waiting if not (is_resting and job in self._loners)]

    def _overstays(self, job: int, newcomer: int, now: float) -> bool:
        # One that has had much time itself waits longer, or in a rush all would run at once.
        is_stuck = now > self._began[job] + max(_SLICE, self._used[newcomer])
        return is_stuck and self._is_ahead(job, newcomer, now)

    def _is_ahead(self, job: int, other: int, now: float) -> bool:
        return self._level(job, now) > self._level(other, now) + _LEAD

    def _level(self, job: int, now: float) -> float:
        """The time for which it counts as having run."""
        return self._first_level[job] + self._used[job] + now - self._running.get(job, now)

    def _keep_pace(self, now: float) -> None:
        levels = [self._level(job, now) for job in (*self._running, *self._waiting)]
        self._pace = max(self._pace, min(levels, default=0))
