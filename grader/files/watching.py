"""Notices edits to files.

It polls, since the kernel tells of no change behind a link, on a network drive, or on Windows' side
of WSL. When watchfiles polls, it misses a second save within a second, and dies on a link's loop.
"""

import os
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Lock

from grader.files.reading import is_litter, name_text

_REST_PER_LOOK = 50  # so that watching a large folder takes 2% of a core

FileStates = dict[str, tuple[int, ...]]


class Watcher:
    """Watches some `names` in a folder, in lower case. In the `untrusted`, no link is followed."""

    def __init__(self, root: Path, names: Collection[str], untrusted: Collection[str] = ()) -> None:
        self._root, self._names, self._untrusted = str(root), names, untrusted
        self._lock = Lock()
        self.rest = 0.0  # seconds to leave before the next look
        self._known = self._latest = self._file_states()

    def edits(self) -> list[str]:
        """The files that changed, once two looks agree. Until then, an editor may be half-way."""
        began = time.thread_time()
        before, self._latest = self._latest, self._file_states()
        self.rest = _REST_PER_LOOK * (time.thread_time() - began)
        with self._lock:
            changed = {path for path, _ in self._known.items() ^ self._latest.items()}
            # What was accepted during the look is known, and in neither listing.
            changed = {path for path in changed if path in self._latest or not os.path.exists(path)}  # noqa: PTH110
            if not changed or any(before.get(path) != self._latest.get(path) for path in changed):
                return []
            for path in changed:
                if path in self._latest:
                    self._known[path] = self._latest[path]
                else:
                    del self._known[path]
        return sorted(name_text(os.path.relpath(path, self._root)) for path in changed)

    def accept(self, path: Path) -> None:
        """Take a file that the watching program itself wrote for no edit."""
        with self._lock, suppress(OSError):
            self._known[str(path)] = _version(path.stat())

    def _file_states(self) -> FileStates:
        found: FileStates = {}
        for entry in _entries(self._root):
            if (name := entry.name.lower()) in self._names:
                found.update(_files(entry, set(), follow=name not in self._untrusted))
        return found


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        return [each for each in entries if not is_litter(each.name.lower())]
    return []


def _files(
    entry: os.DirEntry[str], seen: set[tuple[int, int]], *, follow: bool
) -> Iterator[tuple[str, tuple[int, ...]]]:
    """`seen` has the folders so far, since a link may lead back to one."""
    with suppress(OSError):
        status = entry.stat()
        if not entry.is_dir():
            yield entry.path, _version(status)
        elif (status.st_dev, status.st_ino) not in seen:
            seen.add((status.st_dev, status.st_ino))
            for each in _entries(entry.path):
                if follow or not each.is_symlink():
                    yield from _files(each, seen, follow=follow)


def _version(status: os.stat_result) -> tuple[int, ...]:
    return status.st_mtime_ns, status.st_size, status.st_ino, status.st_mode
