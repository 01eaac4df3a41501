"""Keeps boxes open from one program to the next, since opening one costs as much as 30 cases.

What a program could leave in a box is its files, which are removed, and its processes, which are
ended. The supervisor reads no command. If it has had to read a case's memory, it is not forked for
another program.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Lock
from typing import NamedTuple

from grader.core.sandbox.base import Sandbox
from grader.core.sandbox.box import Box, open_box
from grader.core.sandbox.values import Needs
from grader.model import Limits

_MOST_KEPT = 24  # each holds an idle Python, of about 10 MiB
_MOST_COMMANDS = 1000  # under Landlock, each may add a rule that all later ones must load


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
    def borrow(self, needs: Needs, limits: Limits, *, forks: bool) -> Iterator[Box]:
        """A box such as `open_box` would start. Unless it `forks`, all its commands are execs."""
        kind = needs, self._sandbox.ceilings.stack(limits)
        with ExitStack() as closing:
            if spare := self._take(kind, forks):
                box = spare.box
                closing.push(spare.closing)
            else:
                box = closing.enter_context(open_box(self._sandbox, needs, limits, self._stop))
            with box.serving:
                yield box
            if box.is_idle and box.commands < _MOST_COMMANDS:
                box.clear()
                self._keep(_Spare(kind, box, closing.pop_all()))

    def close(self) -> None:
        """To be called once `stop` is set. A box that is in use then is closed when it is free."""
        with ExitStack() as closing, self._lock:
            while self._kept:
                closing.push(self._kept.pop().closing)

    def _take(self, kind: tuple[Needs, int], forks: bool) -> _Spare | None:
        with self._lock:
            for spare in self._kept:
                is_suited = spare.kind == kind and not (forks and spare.box.has_read_memory)
                if is_suited and spare.box.is_idle:  # it may have been killed since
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
