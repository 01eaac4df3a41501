"""The server's own copy of the contest's data, which no edit can take from under a running case."""

from threading import Lock
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from grader.model import Blob, Case, Spool

T = TypeVar("T")


class DataCopies:
    """Keeps blobs in a nameless file. Equal data is kept once, however often it is read."""

    def __init__(self) -> None:
        self._spool, self._lock = Spool(), Lock()
        self._kept: dict[str, Blob] = {}

    def copied(self, value: T) -> T:
        """A value of the model, with each blob in it replaced by a copy. Raises OSError."""
        return cast(T, self._moved(value))

    def _moved(self, value: Any) -> Any:
        if isinstance(value, Blob):
            return self._copy(value)
        if isinstance(value, Case):
            return value.with_blobs(self._copy)
        if isinstance(value, Struct):
            return replace(value, **self._moved(asdict(value)))
        if type(value) is dict:
            return {self._moved(key): self._moved(each) for key, each in value.items()}
        return tuple(map(self._moved, value)) if type(value) is tuple else value

    def _copy(self, data: Blob) -> Blob:
        digest = data.digest
        with self._lock:
            if digest not in self._kept:
                self._kept[digest] = self._spool.copy(data)
            return self._kept[digest]
