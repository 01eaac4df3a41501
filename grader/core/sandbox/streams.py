"""The regular files behind a case's stdin, stdout and stderr."""

import fcntl
import os
from collections.abc import Iterable
from contextlib import suppress

from grader.core.sandbox.workspace import write_all

_NEW = os.O_RDWR | os.O_CREAT | os.O_EXCL
_KEPT_END = 1 << 16
_CUT = b"\n[stderr is cut here]\n"


class Streams:
    """One run's streams. Its stdin is a copy, so that no entry can reach the fixture through it."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._files: dict[str, int] = {}
        self._last_errors = b""
        self._typed = -1  # the handle by which we write its stdin
        self._typed_size = 0

    def path(self, name: str) -> str:
        return f"{self._folder}/{name}"

    def input(self, chunks: Iterable[bytes]) -> int:
        path = self.path("stdin")
        self._typed = os.open(path, _NEW, 0o400)
        self._files["stdin"] = os.open(path, os.O_RDONLY)
        write_all(self._typed, chunks)
        return self._files["stdin"]

    def output(self, name: str) -> int:
        # Appending keeps stderr in order when a script opens it again, as /dev/stderr.
        flags = _NEW | os.O_APPEND if name == "stderr" else _NEW
        self._files[name] = os.open(self.path(name), flags, 0o600)
        return self._files[name]

    def seal(self) -> None:
        """The case can see the folder, and must not add to it or take from it."""
        os.chmod(self._folder, 0o500)

    def renew(self, stdin: Iterable[bytes]) -> None:
        """For the next case of a warm runtime, which keeps its outputs and opens its input anew."""
        os.chmod(self._folder, 0o700)
        os.close(self._files.pop("stdin"))
        os.close(self._typed)
        os.unlink(self.path("stdin"))
        self.input(stdin)
        for name in ("stdout", "stderr"):
            os.ftruncate(self._files[name], 0)
        self._last_errors = b""
        self.seal()

    def rewind(self, stdin: Iterable[bytes]) -> None:
        """For the next case of a fork server, which shares these very handles with us."""
        data = b"".join(stdin)
        os.lseek(self._typed, 0, os.SEEK_SET)
        write_all(self._typed, [data])
        if len(data) < self._typed_size:
            os.ftruncate(self._typed, len(data))
        self._typed_size, self._last_errors = len(data), b""
        for name, file in self._files.items():
            os.lseek(file, 0, os.SEEK_SET)
            if name != "stdin" and self.size(name):
                os.ftruncate(file, 0)

    def reset_flags(self) -> None:
        """A case shares them with us, and after O_DIRECT we could not read what it wrote."""
        for name, file in self._files.items():
            fcntl.fcntl(file, fcntl.F_SETFL, os.O_APPEND if name == "stderr" else 0)

    def size(self, name: str) -> int:
        """That of a stream which is a file, and otherwise 0."""
        return os.fstat(self._files[name]).st_size if name in self._files else 0

    def cut_errors(self, most: int) -> None:
        """Drop the middle of a stderr that has grown past `most`. The case goes on at its end."""
        if self.size("stderr") > most:
            self._last_errors = self._end_of_errors(most)
            os.ftruncate(self._files["stderr"], most // 2)

    def errors(self, most: int) -> bytes:
        """Its stderr, or else the start and the end of that, where the cause of a failure is."""
        if self._last_errors or self.size("stderr") > most:
            return self.read("stderr", most // 2) + _CUT + self._end_of_errors(most)
        return self.read("stderr", most)

    def _end_of_errors(self, most: int) -> bytes:
        size, kept = self.size("stderr"), min(most // 2, _KEPT_END)
        return (self._last_errors + self.read("stderr", size, max(size - kept, most // 2)))[-kept:]

    def read(self, name: str, most: int, start: int = 0) -> bytes:
        size = min(os.fstat(self._files[name]).st_size, most) - start
        return os.pread(self._files[name], size, start) if size > 0 else b""

    def close(self) -> None:
        with suppress(FileNotFoundError):
            os.chmod(self._folder, 0o700)
        if self._typed >= 0:
            os.close(self._typed)
        for name, file in self._files.items():
            if self._typed_size and name != "stdin":  # ext4 saves a file that was emptied before
                os.ftruncate(file, 0)
            os.close(file)
            with suppress(FileNotFoundError):  # with no sandbox, an entry can remove it
                os.unlink(self.path(name))
