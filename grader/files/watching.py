"""Notices edits to files.

It polls, since the kernel tells of no change behind a link, on a network drive, or on Windows' side
of WSL. When watchfiles polls, it misses a second save within a second, and dies on a link's loop.
"""

import os
import stat
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from grader.files.reading import is_litter, name_text

_REST_PER_LOOK = 50  # so that watching a large folder takes 2% of a core
_PATIENCE = 10  # seconds for which a file may keep changing before it is named


class FileState(NamedTuple):
    modified: int
    size: int
    inode: int
    mode: int

    @classmethod
    def of(cls, status: os.stat_result) -> FileState:
        if stat.S_ISDIR(status.st_mode):
            return FOLDER
        return cls(status.st_mtime_ns, status.st_size, status.st_ino, status.st_mode)

    @property
    def is_file(self) -> bool:
        return stat.S_ISREG(self.mode)


FOLDER = FileState(0, 0, 0, stat.S_IFDIR)  # only its being there counts
SPECIAL = FileState(0, 0, 0, stat.S_IFLNK)  # a link, a device or a pipe, which spoils an entry
FileStates = dict[str, FileState]  # by path, from the watched folder


class Watcher:
    """Watches some `names` in a folder, in lower case, less the files that it `ignores` by name.

    In the `untrusted`, no link is followed and all litter is ignored.
    """

    def __init__(
        self,
        root: Path,
        names: Collection[str],
        untrusted: Collection[str] = (),
        ignores: Callable[[str], bool] | None = None,
    ) -> None:
        self._root, self._names, self._untrusted = root, names, untrusted
        self._ignores = ignores or _is_litter
        self._lock = Lock()
        self.rest = 0.0  # seconds to leave before the next look
        self._accepted: set[str] = set()  # since the last look began
        self._changing: tuple[float, str] | None = None  # since when, and one such file
        self.begin_again()

    @property
    def restless(self) -> str:
        """A file that has kept the edits from being told for long, if there is one."""
        changing = self._changing
        return changing[1] if changing and time.monotonic() > changing[0] + _PATIENCE else ""

    def begin_again(self) -> None:
        """Take the folder as it is for the one that is known."""
        self._latest = self.look()
        self._known = dict(self._latest)

    def edits(self) -> list[str]:
        """The files that changed, once two looks agree. Until then, an editor may be half-way."""
        before, self._latest = self._latest, self.look()
        with self._lock:
            changed = self._changed(self._latest)
            if changing := [p for p in changed if before.get(p) != self._latest.get(p)]:
                if not self._changing:
                    self.rest = 0  # so that a large folder's long rest comes once for an edit
                since = self._changing[0] if self._changing else time.monotonic()
                self._changing = since, name_text(min(changing))
                return []
            self._changing = None
            for path in changed:
                if path in self._latest:
                    self._known[path] = self._latest[path]
                else:
                    del self._known[path]
        return sorted(map(name_text, changed))

    def untold(self) -> list[str]:
        """The files that have changed since `edits` last told of any."""
        states = self.look()
        with self._lock:
            return sorted(map(name_text, self._changed(states)))

    def states(self) -> FileStates:
        """As of the last edits."""
        with self._lock:
            return dict(self._known)

    def accept(self, path: Path) -> FileStates:
        """Take a file that the watching program itself wrote for no edit. Raises OSError."""
        name = path.relative_to(self._root)
        accepted = {str(name): FileState.of(path.stat())}
        accepted |= dict.fromkeys(map(str, name.parents[:-1]), FOLDER)
        with self._lock:
            self._known |= accepted
            self._accepted |= accepted.keys()
        return accepted

    def look(self) -> FileStates:
        began, self._accepted = time.thread_time(), set()
        found: FileStates = {}
        for entry in _entries(str(self._root), _is_litter):
            if (name := entry.name.lower()) in self._names:
                self._gather(entry, entry.name, found, set(), follow=name not in self._untrusted)
        self.rest = _REST_PER_LOOK * (time.thread_time() - began)
        return found

    def _changed(self, states: FileStates) -> set[str]:
        changed = {path for path, _ in self._known.items() ^ states.items()}
        # What was accepted during the look is known, and not in the listing.
        return {path for path in changed if path in states or path not in self._accepted}

    def _gather(
        self,
        entry: os.DirEntry[str],
        path: str,
        found: FileStates,
        above: set[tuple[int, int]],
        *,
        follow: bool,
    ) -> None:
        """`above` has the folders that it lies in, since a link may lead back to one."""
        with suppress(OSError):
            status = entry.stat()
            if stat.S_ISREG(status.st_mode):
                found[path] = FileState.of(status)
            elif (
                stat.S_ISDIR(status.st_mode)
                and (own := (status.st_dev, status.st_ino)) not in above
            ):
                found[path], within = FOLDER, above | {own}
                for each in _entries(entry.path, self._ignores if follow else _is_litter):
                    if follow or _is_plain(each):
                        self._gather(each, f"{path}/{each.name}", found, within, follow=follow)
                    else:
                        found[f"{path}/{each.name}"] = SPECIAL


def _entries(folder: str, ignores: Callable[[str], bool]) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        return [each for each in entries if not ignores(each.name)]
    return []


def _is_plain(entry: os.DirEntry[str]) -> bool:
    return entry.is_file(follow_symlinks=False) or entry.is_dir(follow_symlinks=False)


def _is_litter(name: str) -> bool:
    return is_litter(name.lower())
