"""Decides whose work runs next, where people are waiting for it.

Work waits here for a place, and its programs then for turns on the cores. Nothing else keeps one
owner behind another: the dispatcher gives each a line of its own, and the pool always has a thread.
"""

import math
import time
from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from heapq import heappop, heappush
from itertools import count
from threading import Condition, Thread
from typing import NamedTuple

from grader.core.scheduling.fair_turns import FairTurns
from grader.core.scheduling.turns import Owner, acting_for

_PATIENCE = 5  # seconds for the work to clear up its sandboxes
_HALF_LIFE = 120  # seconds, after which the judge's time that somebody has had counts half


class Urgency(IntEnum):
    ATTEMPT = 0
    CHECK = 1
    REJUDGING = 2


def places_for(cores: int) -> int:
    """So many that while some people's programs loop, others' can pass them."""
    return 16 * max(cores, 2)


@dataclass
class _Account:
    address: str  # from which it last sent a program
    work: list[tuple[Urgency, int, Callable[[], None]]] = field(default_factory=list)  # a heap
    has_place: bool = False
    # The logarithm of the time that it has had, in which later seconds weigh more. Unlike a sum
    # that decays, it stands still while the account waits, so the lines stay sorted.
    usage: float = -math.inf

    def charge(self, seconds: float, now: float) -> None:
        half_lives = now / _HALF_LIFE
        if lately := seconds + 2 ** (self.usage - half_lives):
            self.usage = math.log2(lately) + half_lives


class _Rank(NamedTuple):
    """The lowest goes first."""

    urgency: Urgency
    places_held: int  # by its address
    usage: float
    arrival: int
    name: str


class Scheduler:
    """Runs each account's work a piece at a time, for any number of judges that share it.

    The most urgent goes first, and of that, the work of whoever has lately had the least time.
    Half of the places are kept for attempts, and a quarter from any one network address, since one
    person may hold many accounts.
    """

    def __init__(self) -> None:
        self.turns = FairTurns(jobs=1)
        self._changed, self._is_stopped = Condition(), False
        self._places: list[Thread] = []  # they last, as a judge's process dies with its thread
        self._accounts: dict[str, _Account] = {}
        self._lines: defaultdict[str, list[_Rank]] = defaultdict(list)  # by address, each sorted
        self._fronts: list[_Rank] = []  # of the lines that may have another place, sorted
        self._held: Counter[str] = Counter()  # places, by address
        self._held_by_lesser = 0  # by work that is no attempt
        self._arrivals = count()

    def fit(self, cores: int, places: int) -> None:
        """Suit it to a judge that has been opened. The first one settles the number of places."""
        self.turns.jobs = cores
        if not self._places:
            self._places = [Thread(target=self._serve, daemon=True) for _ in range(places)]
            for place in self._places:
                place.start()

    def add(self, name: str, urgency: Urgency, work: Callable[[], None], address: str = "") -> None:
        """Queue work for the account of this name, once it is `fit`. It must raise nothing."""
        with self._changed:
            account = self._accounts.setdefault(name, _Account(address=name))
            with self._out_of_line(name):
                account.address = address or account.address
                heappush(account.work, (urgency, next(self._arrivals), work))
            self._changed.notify()

    def stop(self) -> None:
        """Start nothing more."""
        with self._changed:
            self._is_stopped = True
            self._changed.notify_all()

    def join(self) -> None:
        deadline = time.monotonic() + _PATIENCE
        for place in self._places:
            place.join(max(deadline - time.monotonic(), 0))

    def _serve(self) -> None:
        with self._changed:
            while not self._is_stopped:
                if self._fronts and self._has_place_for(self._fronts[0].urgency):
                    self._run(self._fronts[0].name)
                else:
                    self._changed.wait()

    def _has_place_for(self, urgency: Urgency) -> bool:
        return urgency is Urgency.ATTEMPT or 2 * self._held_by_lesser < len(self._places)

    def _run(self, name: str) -> None:
        account = self._accounts[name]
        with self._out_of_line(name):
            urgency, _, work = heappop(account.work)
            account.has_place = True
        self._hold(address := account.address, urgency, +1)
        began = time.monotonic()
        self._changed.notify()  # the next in line may have a place too
        self._changed.release()
        try:
            with acting_for(Owner()):
                work()
        finally:
            self._changed.acquire()
            self._hold(address, urgency, -1)
            with self._out_of_line(name):
                account.has_place = False
                account.charge(time.monotonic() - began, time.monotonic())

    def _hold(self, address: str, urgency: Urgency, places: int) -> None:
        with self._line(address):
            self._held[address] += places
        self._held_by_lesser += 0 if urgency is Urgency.ATTEMPT else places

    @contextmanager
    def _out_of_line(self, name: str) -> Iterator[None]:
        """Within it, an account may be changed."""
        account = self._accounts[name]
        if rank := self._rank(name):
            with self._line(account.address) as line:
                del line[bisect_left(line, rank)]
        yield
        if rank := self._rank(name):
            with self._line(account.address) as line:
                insort(line, rank)

    @contextmanager
    def _line(self, address: str) -> Iterator[list[_Rank]]:
        """Within it, an address's line may be changed, and the places that it holds."""
        if front := self._front(address):
            del self._fronts[bisect_left(self._fronts, front)]
        yield self._lines[address]
        if front := self._front(address):
            insort(self._fronts, front)

    def _rank(self, name: str) -> _Rank | None:
        """Where an account stands among those of its address, if it waits for a place."""
        account = self._accounts[name]
        if account.has_place or not account.work:
            return None
        urgency, arrival, _ = account.work[0]
        return _Rank(urgency, 0, account.usage, arrival, name)

    def _front(self, address: str) -> _Rank | None:
        line, held = self._lines[address], self._held[address]
        may_have_more = 4 * held < 3 * len(self._places)
        return line[0]._replace(places_held=held) if line and may_have_more else None
