"""Keeps the cache's larger values, answers and artifacts, as files named by their digests."""

import base64
from pathlib import Path

from grader.files.writing import replacing
from grader.model import Blob, FileBlob, MemoryBlob

_WORTH_A_FILE = 1024
_IN_A_FILE = "sha256:"  # no Base64 text holds a colon


class BlobStore:
    """Both methods raise OSError where the disk lets them down."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, blob: Blob) -> str:
        """The text that stands for a blob in a record."""
        if blob.size < _WORTH_A_FILE:
            return base64.b64encode(blob.read()).decode()
        path = self._folder / blob.digest
        if not (path.is_file() and FileBlob(path) == blob):
            self._folder.mkdir(exist_ok=True)
            with replacing(path) as file:
                file.writelines(blob.chunks())
        return _IN_A_FILE + blob.digest

    def get(self, _: type, text: str) -> Blob:
        if not text.startswith(_IN_A_FILE):
            return MemoryBlob(base64.b64decode(text))
        digest = text.removeprefix(_IN_A_FILE)
        blob = FileBlob(self._folder / digest)
        if blob.digest != digest:
            raise OSError(f"{blob.path} is damaged")
        return blob
