"""Keeps to `--jobs`: a job runs its program only while it has a turn."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Condition, Semaphore, get_ident

# The seconds that a job may be ahead of one that waits, so that equals do not keep swapping.
_LEAD = 0.2


class Turns:
    """Lets `jobs` threads run programs at once. With no number, all who ask may."""

    def __init__(self, jobs: int | None) -> None:
        self._free = Semaphore(jobs) if jobs else None
        # With one job, an author's code can count on nothing else running beside it.
        self._may_lend = jobs != 1

    def taken(self) -> AbstractContextManager[object]:
        return self._free or nullcontext()

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Let another job have the caller's turn, and wait for one again at the end."""
        if not self._may_lend:
            yield
            return
        self._give()
        try:
            yield
        finally:
            self._take()

    def offer(self) -> None:
        """Between two cases, where a job could make way for another. Here it keeps its turn."""

    def _take(self) -> None:
        if self._free:
            self._free.acquire()

    def _give(self) -> None:
        if self._free:
            self._free.release()


class FairTurns(Turns):
    """A turn goes to the job that has run for the least time, so a short one passes a long one."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self._jobs, self._changed = jobs, Condition()
        self._used: dict[int, float] = {}  # seconds, by thread
        self._running: dict[int, float] = {}  # since when
        self._waiting: list[int] = []

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._used[get_ident()] = 0
        self._take()
        try:
            yield
        finally:
            self._give()

    def offer(self) -> None:
        job = get_ident()
        with self._changed:
            used = self._used[job] + time.monotonic() - self._running[job]
            if any(self._used[other] + _LEAD < used for other in self._waiting):
                self._give()
                self._take()

    def _take(self) -> None:
        job = get_ident()
        with self._changed:
            self._waiting.append(job)
            self._changed.wait_for(lambda: self._next() == job)
            self._waiting.remove(job)
            self._running[job] = time.monotonic()
            self._changed.notify_all()

    def _give(self) -> None:
        job = get_ident()
        with self._changed:
            self._used[job] += time.monotonic() - self._running.pop(job)
            self._changed.notify_all()

    def _next(self) -> int | None:
        has_room = len(self._running) < self._jobs
        return min(self._waiting, key=self._used.__getitem__) if has_room else None
