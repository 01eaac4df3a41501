"""The server's own copy of the contest's data, which no edit can take from under a running case."""

from threading import Lock
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from grader.model import Attempt, Blob, Case, Spool
from grader.statements import Statements


class DataCopies:
    """Keeps blobs in a nameless file. Equal data is kept once, however often it is read."""

    def __init__(self) -> None:
        self._spool, self._lock = Spool(), Lock()
        self._kept: dict[str, Blob] = {}

    def copied[T](self, value: T) -> T:
        """A value of the model, with each blob in it replaced by a copy. Raises OSError."""
        return cast(T, self._moved(value))

    def _moved(self, value: Any) -> Any:
        if isinstance(value, Attempt):  # of which there are thousands
            files = {name: self._copy(data) for name, data in value.program.files.items()}
            return replace(value, program=replace(value.program, files=files))
        if isinstance(value, Struct):
            return replace(value, **{k: self._moved(each) for k, each in asdict(value).items()})
        if type(value) is dict:
            return {self._moved(key): self._moved(each) for key, each in value.items()}
        if type(value) is tuple:
            return tuple(map(self._moved, value))
        if isinstance(value, Case):
            return value.with_blobs(self._copy)
        if isinstance(value, Statements):
            return value.with_images(self._copy)
        return self._copy(value) if isinstance(value, Blob) else value

    def _copy(self, data: Blob) -> Blob:
        digest = data.digest
        with self._lock:
            if digest not in self._kept:
                self._kept[digest] = self._spool.copy(data)
            return self._kept[digest]
