"""Puts the two sides of a quick dialogue on one core. Waking another takes six times as long."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Lock

from grader.core.sandbox.tasks import Task, threads_of


class Cores:
    """Gives each dialogue the core that has the fewest. Any number of threads may use it."""

    def __init__(self) -> None:
        self._dialogues: Counter[int] = Counter()
        self._lock = Lock()

    @contextmanager
    def shared_by(self, both: Sequence[Task]) -> Iterator[None]:
        """`both` has their processes. There are none on a system with no /proc."""
        if not both:
            yield
            return
        usable = os.sched_getaffinity(0)
        with self._lock:
            core = min(usable, key=lambda each: (self._dialogues[each], each != both[0].core))
            self._dialogues[core] += 1
        try:
            confine_to(both, {core})
            yield
        finally:
            with self._lock:
                self._dialogues[core] -= 1


def confine_to(processes: Sequence[Task], cores: set[int]) -> None:
    for process in processes:
        for thread in threads_of(process):
            with suppress(OSError):  # it has ended
                os.sched_setaffinity(thread, cores)
