"""Keeps boxes open from one trusted program to the next.

Starting a box costs as much as dozens of short cases. A box is emptied after every case, but an
entry still gets a new one, so that nothing rests on the emptying to keep contestants apart.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Lock
from typing import NamedTuple

from grader.core.sandbox.base import Sandbox
from grader.core.sandbox.box import Box, open_box
from grader.core.sandbox.values import Needs
from grader.model import Limits

_MOST_KEPT = 12  # each holds an idle Python, of about 10 MiB


class _Spare(NamedTuple):
    kind: tuple[Needs, int]  # all that it was started with: the second is the size of its stack
    box: Box
    closing: ExitStack


class SpareBoxes:
    """A pool of idle boxes. Any number of threads may use it at once."""

    def __init__(self, sandbox: Sandbox, stop: Event) -> None:
        self._sandbox, self._stop = sandbox, stop
        self._kept: list[_Spare] = []
        self._lock = Lock()

    @contextmanager
    def borrow(self, needs: Needs, limits: Limits) -> Iterator[Box]:
        """A box such as `open_box` would start."""
        kind = needs, self._sandbox.ceilings.stack(limits)
        with ExitStack() as closing:
            if spare := self._take(kind):
                box = spare.box
                closing.push(spare.closing)
            else:
                box = closing.enter_context(open_box(self._sandbox, needs, limits, self._stop))
            yield box
            if box.is_idle:
                self._keep(_Spare(kind, box, closing.pop_all()))

    def close(self) -> None:
        """To be called once `stop` is set. A box that is in use then is closed when it is free."""
        with ExitStack() as closing, self._lock:
            while self._kept:
                closing.push(self._kept.pop().closing)

    def _take(self, kind: tuple[Needs, int]) -> _Spare | None:
        with self._lock:
            for spare in self._kept:
                if spare.kind == kind and spare.box.is_idle:  # it may have been killed since
                    self._kept.remove(spare)
                    return spare
        return None

    def _keep(self, spare: _Spare) -> None:
        with self._lock:
            self._kept.append(spare)
            room = 0 if self._stop.is_set() else _MOST_KEPT
            oldest = self._kept.pop(0) if len(self._kept) > room else None
        if oldest:
            oldest.closing.close()
