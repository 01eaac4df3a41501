"""Bytes that stay on disk until someone needs them."""

import hashlib
import os
import tempfile
import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from threading import Lock

from grader.text import MIB

_CHUNK = MIB
_WORTH_SPOOLING = 1024


class Blob(ABC):
    """Bytes that are hashed once, and read a part at a time. Equal bytes make equal blobs."""

    size: int

    @abstractmethod
    def chunks(self) -> Iterator[bytes]:
        """The bytes, in parts that are not empty. Raises OSError if they cannot be had."""

    @cached_property
    def digest(self) -> str:
        hashed = hashlib.sha256()
        for chunk in self.chunks():
            hashed.update(chunk)
        return hashed.hexdigest()

    def read(self) -> bytes:
        return b"".join(self.chunks())

    def text(self) -> str:
        """All of it as UTF-8. Other bytes survive a round trip through `as_blob`."""
        return self.read().decode(errors="surrogateescape")

    def head(self, characters: int) -> str:
        """The start of its text, without reading the rest."""
        most, data = 4 * characters, b""
        for chunk in self.chunks():
            data += chunk[:most]
            if len(data) >= most:
                break
        return data.decode(errors="surrogateescape")[:characters]

    def save(self, path: Path, *, executable: bool = False) -> None:
        """Write it out as a new file."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.writelines(self.chunks())
        if executable:
            path.chmod(0o755)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<{self.size} bytes>"


class MemoryBlob(Blob):
    def __init__(self, data: bytes) -> None:
        self._data, self.size = data, len(data)

    def chunks(self) -> Iterator[bytes]:
        if self._data:
            yield self._data


class FileBlob(Blob):
    """A file as it is now. Reading it after a change is an error, since its digest would lie."""

    def __init__(self, path: Path) -> None:
        status = path.stat()
        self.path, self.size = path.absolute(), status.st_size
        self._version = _version(status)

    def chunks(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                yield chunk
            if _version(os.fstat(file.fileno())) != self._version:
                raise OSError(f"{self.path.name} was changed during the grading; run it again")


def _version(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns


def as_blob(data: str | bytes | Blob) -> Blob:
    if isinstance(data, str):
        return MemoryBlob(data.encode(errors="surrogateescape"))
    return MemoryBlob(data) if isinstance(data, bytes) else data


class Spool:
    """Moves blobs out of memory, into a nameless file that lasts as long as any of them."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._file: int | None = None
        self._end = 0

    def keep(self, blob: Blob) -> Blob:
        """The same bytes on disk. They stay in memory if they are few, or if the disk is full."""
        return self.copy(blob) if isinstance(blob, MemoryBlob) else blob

    def copy(self, blob: Blob) -> Blob:
        """Like `keep`, but for a file's bytes too, which then no longer depend on that file."""
        if blob.size < _WORTH_SPOOLING:
            return blob if isinstance(blob, MemoryBlob) else MemoryBlob(blob.read())
        try:
            start = self._append(blob)
        except OSError:
            return blob
        return _SpooledBlob(self, start, blob)

    def read(self, start: int, size: int) -> bytes:
        assert self._file is not None
        return os.pread(self._file, size, start)

    def _append(self, blob: Blob) -> int:
        with self._lock:
            if self._file is None:
                with tempfile.TemporaryFile(prefix="grade-") as file:
                    self._file = os.dup(file.fileno())
                weakref.finalize(self, os.close, self._file)
            start = end = self._end
            for chunk in blob.chunks():
                rest = memoryview(chunk)
                while rest:
                    written = os.pwrite(self._file, rest, end)
                    rest, end = rest[written:], end + written
            self._end = end
            return start


class _SpooledBlob(Blob):
    def __init__(self, spool: Spool, start: int, original: Blob) -> None:
        self._spool, self._start = spool, start
        self.size, self.digest = original.size, original.digest

    def chunks(self) -> Iterator[bytes]:
        for offset in range(0, self.size, _CHUNK):
            yield self._spool.read(self._start + offset, min(_CHUNK, self.size - offset))

    def __reduce__(self) -> tuple[type[MemoryBlob], tuple[bytes]]:
        # Another process cannot open the spool, so the bytes go along.
        return MemoryBlob, (self.read(),)
