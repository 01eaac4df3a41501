"""Decides whose work is judged next."""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from enum import IntEnum
from threading import Condition, Thread

_PATIENCE = 5  # seconds for the lanes to clear up their sandboxes
_HALF_LIFE = 120  # seconds, after which the judge's time that somebody has had counts half


class Urgency(IntEnum):
    ATTEMPT = 0
    CHECK = 1
    REJUDGING = 2


Work = Callable[[], None]


class FairQueue:
    """Runs work in `lanes`, and never more than one piece of one person's at a time.

    The most urgent goes first, and of that, the work of whoever has lately had the least time.
    Half of the lanes are kept for attempts, and a quarter from any one network address, since one
    person may hold many accounts.
    """

    def __init__(self, lanes: int) -> None:
        self._changed, self._is_closed = Condition(), False
        self._waiting: dict[Urgency, dict[str, deque[Work]]] = {each: {} for each in Urgency}
        self._running: dict[str, Urgency] = {}
        self._addresses: dict[str, str] = {}  # from which each owner last sent a program
        self._used: defaultdict[str, tuple[float, float]] = defaultdict(lambda: (0, 0))  # and when
        self._lanes = [Thread(target=self._serve, daemon=True) for _ in range(lanes)]
        for lane in self._lanes:
            lane.start()

    def add(self, owner: str, urgency: Urgency, work: Work, address: str = "") -> None:
        """The work must raise nothing."""
        with self._changed:
            if address:
                self._addresses[owner] = address
            self._waiting[urgency].setdefault(owner, deque()).append(work)
            self._changed.notify()

    def stop(self) -> None:
        """Start nothing more."""
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def join(self) -> None:
        deadline = time.monotonic() + _PATIENCE
        for lane in self._lanes:
            lane.join(max(deadline - time.monotonic(), 0))

    def _serve(self) -> None:
        while taken := self._take():
            owner, work = taken
            began = time.monotonic()
            try:
                work()
            finally:
                with self._changed:
                    now = time.monotonic()
                    self._used[owner] = self._lately(owner, now) + now - began, now
                    del self._running[owner]
                    self._changed.notify()

    def _take(self) -> tuple[str, Work] | None:
        with self._changed:
            while not self._is_closed:
                if chosen := self._next():
                    urgency, owner = chosen
                    own = self._waiting[urgency][owner]
                    if len(own) == 1:
                        del self._waiting[urgency][owner]
                    self._running[owner] = urgency
                    return owner, own.popleft()
                self._changed.wait()
        return None

    def _next(self) -> tuple[Urgency, str] | None:
        now = time.monotonic()
        lesser = sum(each is not Urgency.ATTEMPT for each in self._running.values())
        held = Counter(self._addresses.get(owner, owner) for owner in self._running)

        def lanes_of(owner: str) -> int:
            return held[self._addresses.get(owner, owner)]

        for urgency in Urgency if 2 * lesser < len(self._lanes) else [Urgency.ATTEMPT]:
            idle = (owner for owner in self._waiting[urgency] if owner not in self._running)
            if free := [owner for owner in idle if 4 * lanes_of(owner) < 3 * len(self._lanes)]:
                return urgency, min(free, key=lambda o: (lanes_of(o), self._lately(o, now)))
        return None

    def _lately(self, owner: str, now: float) -> float:
        seconds, when = self._used[owner]
        return float(seconds * 0.5 ** ((now - when) / _HALF_LIFE))
