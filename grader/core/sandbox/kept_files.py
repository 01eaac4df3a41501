"""Leaves a program's files in place from one case to the next, for as long as none touches them.

Making and removing files is most of what a short case would cost the grader.
"""

import os
from collections.abc import Iterable

from grader.core.sandbox.values import Command
from grader.model import MIB, Blob, as_blob

LONG_AGO = 1_200_000_000  # a date that any change at all moves, and that no case can set
_MOST_FILES, _MOST_BYTES = 32, 16 * MIB


def can_be_kept(command: Command) -> bool:
    """Whether it has only a few files of its own, and leaves none that anybody wants."""
    if command.given or command.folders or command.links or command.gather or command.collect:
        return False
    sizes = [as_blob(data).size for data in command.files.values()]
    return 0 < len(sizes) <= _MOST_FILES and sum(sizes) <= _MOST_BYTES


class _File:
    def __init__(self, path: str, source: str | bytes | Blob) -> None:
        self.path, self.source, self.data = path, source, as_blob(source).read()
        self.handle = os.open(path, os.O_RDONLY)
        self._mode = os.fstat(self.handle).st_mode

    def is_untouched(self) -> bool:
        # A write through mmap need not move a file's date, so only its bytes can tell.
        is_same = os.pread(self.handle, len(self.data) + 1, 0) == self.data
        return is_same and os.fstat(self.handle).st_mode == self._mode

    def rewrite(self, source: str | bytes | Blob) -> None:
        before, self.source, self.data = self.data, source, as_blob(source).read()
        with open(self.path, "r+b") as file:
            file.write(self.data)
            if len(self.data) < len(before):
                file.truncate()


class KeptFiles:
    """A command's files, just written in `work`. A case can also write in the `other` folders.

    `size` is the disk space that the files accounted for.
    """

    def __init__(self, command: Command, work: str, other: Iterable[str], size: int) -> None:
        self.size, self._executables = size, command.executables
        self._folders = {work, *other}
        for name in command.files:
            while name := os.path.dirname(name):
                self._folders.add(f"{work}/{name}")
        for folder in self._folders:
            os.utime(folder, (LONG_AGO, LONG_AGO))
        self._files = {name: _File(f"{work}/{name}", data) for name, data in command.files.items()}

    def update(self, command: Command) -> bool:
        """Make them this command's files. False if it needs them laid out afresh."""
        is_alike = command.files.keys() == self._files.keys() and can_be_kept(command)
        if not is_alike or command.executables != self._executables:
            return False
        for name, source in command.files.items():
            if (file := self._files[name]).source != source:
                self.size -= len(file.data)
                file.rewrite(source)
                self.size += len(file.data)
        return True

    def are_untouched(self) -> bool:
        """Whether no file has changed, come or gone. No process of the case may be left."""
        try:
            is_still = all(os.lstat(folder).st_mtime == LONG_AGO for folder in self._folders)
        except OSError:
            return False
        return is_still and all(file.is_untouched() for file in self._files.values())

    def close(self) -> None:
        for file in self._files.values():
            os.close(file.handle)
