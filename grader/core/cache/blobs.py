"""Keeps the cache's larger values, answers and artifacts, as files named by their digests."""

import base64
import os
import re
from contextlib import suppress
from pathlib import Path

from grader.files.writing import remove_unfinished, replacing
from grader.model import Blob, FileBlob, MemoryBlob, Spool

IN_A_FILE = "sha256:"  # no Base64 text holds a colon
_WORTH_A_FILE = 1024
_DIGEST = re.compile("[0-9a-f]{64}")
_REFERENCE = re.compile(f'"{IN_A_FILE}({_DIGEST.pattern})"'.encode())
_BLOCK = 4096


class BlobStore:
    """A folder of blobs. Its methods raise OSError where the disk lets them down.

    All but `get` need the database's write lock. So a file that no record names is an orphan,
    and never one whose record is on its way. `written` counts the bytes that `put` has added.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._spool = Spool()
        self.written = 0

    def put(self, blob: Blob) -> str:
        """The text that stands for a blob in a record."""
        if blob.size < _WORTH_A_FILE:
            return base64.b64encode(blob.read()).decode()
        path = self._folder / blob.digest
        if not (path.is_file() and FileBlob(path) == blob):
            self._folder.mkdir(exist_ok=True)
            with replacing(path) as file:
                file.writelines(blob.chunks())
            self.written += _on_disk(blob.size)
        return IN_A_FILE + blob.digest

    def get(self, _: type, text: str) -> Blob:
        """A copy of a record's blob, since any run may drop the file while it is still needed."""
        if not text.startswith(IN_A_FILE):
            return MemoryBlob(base64.b64decode(text))
        path = self._folder / text.removeprefix(IN_A_FILE)
        blob = MemoryBlob(path.read_bytes())
        if blob.digest != path.name:
            raise OSError(f"{path} is damaged")
        return self._spool.keep(blob)

    def sizes(self) -> dict[str, int]:
        """The room that each file takes, by its digest."""
        sizes = {}
        with suppress(FileNotFoundError), os.scandir(self._folder) as files:
            for file in files:
                if _DIGEST.fullmatch(file.name):
                    sizes[file.name] = _on_disk(file.stat().st_size)
        return sizes

    def remove(self, digest: str) -> None:
        (self._folder / digest).unlink(missing_ok=True)

    def remove_unfinished(self) -> None:
        remove_unfinished(self._folder)


def digests_in(record: bytes) -> list[str]:
    """The files that a record names."""
    return [digest.decode() for digest in _REFERENCE.findall(record)]


def _on_disk(size: int) -> int:
    return size + -size % _BLOCK
