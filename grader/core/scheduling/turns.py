"""Keeps to `--jobs`: a job runs its program only while it has a turn."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from threading import Condition, get_ident


class Owner:
    """Stands for work that is weighed as one against others', such as an attempt or an audit."""

    def __init__(self) -> None:
        self.levels: dict[str, float] = {}  # the highest that each kind of its jobs has reached


OWNER: ContextVar[Owner | None] = ContextVar("owner", default=None)


@contextmanager
def acting_for(owner: Owner | None) -> Iterator[None]:
    """Whatever the calling thread has built or run within it is this owner's."""
    before = OWNER.set(owner)
    try:
        yield
    finally:
        OWNER.reset(before)


class Turns:
    """Lets `jobs` threads run programs at once, as they came. With no number, all who ask may."""

    _patience: float | None = None  # seconds until a waiter looks again, if time alone can help it

    def __init__(self, jobs: int | None) -> None:
        self.jobs, self._changed = jobs or math.inf, Condition()
        self._used: dict[int, float] = {}  # seconds, by thread
        self._waited: defaultdict[int, float] = defaultdict(float)  # over all of its jobs
        self._running: dict[int, float] = {}  # since when
        self._waiting: list[int] = []
        self._loners: set[int] = set()  # those that want the machine to themselves, or have it

    @contextmanager
    def taken(self, kind: str = "cases") -> Iterator[None]:
        """Wait for a turn, unless the caller has one. Nothing within may wait for another job."""
        if get_ident() in self._running:
            yield
            return
        self._used[get_ident()] = 0
        with self._weighed(kind):
            self._take()
            try:
                yield
            finally:
                self._give()

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Let another job have the caller's turn, and wait for one again at the end."""
        # With one job, an author's code can count on nothing else running beside it.
        if self.jobs == 1 or get_ident() in self._loners:
            yield
            return
        self._give()
        try:
            yield
        finally:
            self._take()

    @contextmanager
    def alone(self) -> Iterator[bool]:
        """Trade the caller's turn for all of them. Gives whether the others have made way."""
        with self._changed:
            self._give()
            self._loners.add(get_ident())
            self._take()
            is_alone = len(self._running) == 1
        try:
            yield is_alone
        finally:
            with self._changed:
                self._loners.remove(get_ident())
                self._changed.notify_all()

    def offer(self) -> None:
        """Between two cases, where a job could make way for another. Here it keeps its turn."""

    def own_clock(self) -> float:
        """A clock that stands still while the calling thread waits for others to finish."""
        return time.monotonic() - self._waited[get_ident()]

    def _weighed(self, kind: str) -> AbstractContextManager[None]:
        return nullcontext()

    def _take(self) -> None:
        job, asked = get_ident(), time.monotonic()
        with self._changed:
            self._waiting.append(job)
            while not self._may_start(job, time.monotonic()):
                self._changed.wait(self._patience)
            self._waiting.remove(job)
            self._running[job] = time.monotonic()
            if job not in self._loners:  # a program can choose to miss narrowly
                self._waited[job] += self._running[job] - asked
            self._changed.notify_all()

    def _give(self) -> None:
        job = get_ident()
        with self._changed:
            self._used[job] += time.monotonic() - self._running.pop(job)
            self._changed.notify_all()

    def _may_start(self, job: int, now: float) -> bool:
        if job != self._waiting[0] or not self._loners.isdisjoint(self._running):
            return False
        return len(self._running) < (1 if job in self._loners else self.jobs)
