"""Bytes that stay on disk until someone needs them."""

import hashlib
import os
import tempfile
import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Lock

from grader.text import MIB

_CHUNK = MIB
_WORTH_SPOOLING, _FULL_SPOOL = 1024, 64 * MIB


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

    def __repr__(self) -> str:
        return f"<{self.size} bytes, written at {self._version[1]} ns>"


def _version(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns


def as_blob(data: str | bytes | Blob) -> Blob:
    if isinstance(data, str):
        return MemoryBlob(data.encode(errors="surrogateescape"))
    return MemoryBlob(data) if isinstance(data, bytes) else data


class Spool:
    """Moves blobs out of memory, into nameless files. Each is freed with the last of its blobs."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._file: _SpoolFile | None = None

    def keep(self, blob: Blob) -> Blob:
        """The same bytes on disk. They stay in memory if they are few, or if the disk is full."""
        return self.copy(blob) if isinstance(blob, MemoryBlob) else blob

    def copy(self, blob: Blob) -> Blob:
        """Like `keep`, but for a file's bytes too, which then no longer depend on that file."""
        if blob.size < _WORTH_SPOOLING:
            return blob if isinstance(blob, MemoryBlob) else MemoryBlob(blob.read())
        with self._lock, suppress(OSError):
            file = self._file
            if file is None or file.size + blob.size > _FULL_SPOOL:
                file = _SpoolFile()
            if blob.size < _FULL_SPOOL:
                self._file = file
            return _SpooledBlob(file, file.append(blob), blob)
        return blob


class _SpoolFile:
    def __init__(self) -> None:
        with tempfile.TemporaryFile(prefix="grade-") as file:
            self.descriptor = os.dup(file.fileno())
        weakref.finalize(self, os.close, self.descriptor)
        self.size = 0

    def append(self, blob: Blob) -> int:
        """Returns where it starts."""
        start = end = self.size
        for chunk in blob.chunks():
            rest = memoryview(chunk)
            while rest:
                written = os.pwrite(self.descriptor, rest, end)
                rest, end = rest[written:], end + written
        self.size = end
        return start


class _SpooledBlob(Blob):
    def __init__(self, file: _SpoolFile, start: int, original: Blob) -> None:
        self._file, self._start = file, start
        self.size, self.digest = original.size, original.digest

    def chunks(self) -> Iterator[bytes]:
        for offset in range(0, self.size, _CHUNK):
            size = min(_CHUNK, self.size - offset)
            yield os.pread(self._file.descriptor, size, self._start + offset)

    def __reduce__(self) -> tuple[type[MemoryBlob], tuple[bytes]]:
        # Another process cannot open the spool, so the bytes go along.
        return MemoryBlob, (self.read(),)
