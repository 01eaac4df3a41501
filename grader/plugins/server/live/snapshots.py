"""The snapshots that are open: the one that runs, an edit's, and any that work is still using."""

import gc
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Lock

from grader.plugins.server.live.snapshot import Snapshot


class Snapshots:
    def __init__(self, first: Snapshot) -> None:
        self.running, self._lock = first, Lock()
        self._proposed: Snapshot | None = None
        self._users = {first: 0}

    def propose(self, snapshot: Snapshot | None) -> None:
        """Keep an edit's snapshot open, in place of any other's."""
        with self._lock:
            self._proposed = snapshot
            if snapshot:
                self._users[snapshot] = 0

    def turn_to(self, snapshot: Snapshot) -> None:
        with self._lock:
            self.running, self._proposed = snapshot, None

    @contextmanager
    def using(self, wanted: Snapshot | None = None) -> Iterator[Snapshot]:
        """The one that runs, or the `wanted` one for as long as that is proposed."""
        with self._lock:
            snapshot = wanted if wanted and wanted is self._proposed else self.running
            self._users[snapshot] += 1
        try:
            yield snapshot
        finally:
            with self._lock:
                self._users[snapshot] -= 1

    def close_unused(self) -> None:
        with self._lock:
            wanted = self.running, self._proposed
            unused = [each for each, users in self._users.items() if not (users or each in wanted)]
            self._users = {each: n for each, n in self._users.items() if each not in unused}
        while unused:
            unused.pop().close()
            gc.collect()  # each holds all the attempts in a cycle, and full collections are rare

    def close(self) -> None:
        # All at once, since one's jobs may be waiting for the turns that another's have.
        with ThreadPoolExecutor(len(snapshots := list(self._users))) as threads:
            list(threads.map(Snapshot.close, snapshots))
