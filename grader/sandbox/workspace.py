"""A box's folders on the host: filled before each case, and emptied after it.

An entry controls everything in them, so no link there is ever followed and no depth is trusted.
"""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterable
from contextlib import suppress

from grader.sandbox.paths import interpreter
from grader.sandbox.values import Command, Needs

INSIDE = os.path.join(os.path.dirname(os.path.realpath(__file__)), "inside")
_BLOCK = 4096  # the least that a file is charged, so that a flood of empty ones counts
_LONG_AGO = 1_200_000_000  # a guarded file's date, so that any write at all moves it


class Workspace:
    """`work` is the working directory, `scratch` is HOME and TMPDIR, and `state` outlasts cases."""

    def __init__(self) -> None:
        self.root = os.path.realpath(tempfile.mkdtemp(prefix="grade-"))
        self.work, self.scratch, self.state, self.python, self._trash = (
            f"{self.root}/{name}" for name in ("work", "scratch", "state", "python", "trash")
        )
        for folder in (self.work, self.scratch, self.state, self._trash):
            os.mkdir(folder)
        # A virtual environment with nothing in it: entries get the standard library alone.
        os.makedirs(f"{self.python}/bin")
        for name in ("python3", "python"):
            os.symlink(interpreter(), f"{self.python}/bin/{name}")
        home = os.fsencode(os.path.dirname(interpreter()))
        settings = b"home = %s\ninclude-system-site-packages = false\n" % home
        _write(f"{self.python}/pyvenv.cfg", settings, 0o644)
        self._guarded_inode = 0

    def writable(self, needs: Needs) -> tuple[str, ...]:
        return (self.work, self.scratch, *([self.state] if needs.services else []))

    def fill(self, command: Command) -> None:
        for name, data in command.files.items():
            _write(f"{self.work}/{name}", data, 0o755 if name == command.executable else 0o644)
        for name in command.aliases:
            os.symlink(".", f"{self.work}/{name}")
        if command.guarded:
            first, *others = (f"{self.work}/{name}" for name in command.guarded)
            for other in others:
                os.link(first, other)
            os.utime(first, (_LONG_AGO, _LONG_AGO))
            self._guarded_inode = os.stat(first).st_ino

    def disturbed(self, command: Command) -> bool:
        if not command.guarded:
            return False
        try:
            found = [os.lstat(f"{self.work}/{name}") for name in command.guarded]
        except OSError:
            return True
        if any((s.st_ino, s.st_mtime) != (self._guarded_inode, _LONG_AGO) for s in found):
            return True
        original = command.files[command.guarded[0]]
        return self.read(command.guarded[0], len(original)) != original

    def read(self, name: str, most: int) -> bytes | None:
        """A regular file that a finished command left, unless it is larger than `most`."""
        path = f"{self.work}/{name}"
        with suppress(OSError):
            status = os.lstat(path)
            if stat.S_ISREG(status.st_mode) and status.st_size <= most:
                with open(path, "rb") as file:
                    return file.read()
        return None

    def empty(self) -> int:
        """Remove what a case left, and return its size."""
        return self._empty(self.work) + self._empty(self.scratch)

    def remove(self) -> None:
        for folder in (self.work, self.scratch, self.state):
            with suppress(FileNotFoundError):  # with no sandbox, an entry can remove it
                self._empty(folder)
        shutil.rmtree(self.root)

    def _empty(self, top: str) -> int:
        # Each folder moves up into the trash before it is opened, so no path grows long.
        size, moved, pending = 0, 0, [top]
        while pending:
            folder = pending.pop()
            for item in _items(folder):
                status = item.stat(follow_symlinks=False)
                size += charge(status)
                if stat.S_ISDIR(status.st_mode):
                    moved += 1
                    os.chmod(item.path, 0o700)
                    pending.append(f"{self._trash}/{moved}")
                    os.rename(item.path, pending[-1])
                else:
                    os.unlink(item.path)
            if folder != top:
                os.rmdir(folder)
        return size


def charge(status: os.stat_result) -> int:
    """A file's share of the disk. One with several names is split between them."""
    size = max(status.st_size, status.st_blocks * 512)
    return max(_BLOCK, size // max(1, status.st_nlink))


def disk_use(folders: Iterable[str], most: float) -> float:
    """The size of folders that are in use, counted until it passes `most`."""
    size, pending = 0, list(folders)
    while pending and size <= most:
        folder = pending.pop()
        try:
            for item in _items(folder):
                with suppress(FileNotFoundError):
                    size += charge(item.stat(follow_symlinks=False))
                    if item.is_dir(follow_symlinks=False):
                        pending.append(item.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            # Too deep to name, or closed to us: anything could be piling up in there.
            if os.access(folder, os.W_OK) or not os.path.lexists(folder):
                return float("inf")
    return size


def _items(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as items:
        return list(items)


def _write(path: str, data: bytes, mode: int) -> None:
    handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        os.fchmod(handle, mode)  # whatever the grader's umask
        view = memoryview(data)
        while view:
            view = view[os.write(handle, view) :]
    finally:
        os.close(handle)
