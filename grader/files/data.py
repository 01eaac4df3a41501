"""A case's data file as a blob of UTF-8, however it was saved and however large it is."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from grader.errors import GradeError
from grader.files.reading import MAX_DATA, as_reason, blamed_on_file, check_file, shown
from grader.model import Blob, FileBlob
from grader.text import MIB, NOT_TEXT, decode_parts, other_encoding

_LFS_POINTER, _LONGEST_POINTER = b"version https://git-lfs", 200


def raw_data(path: Path) -> Blob:
    """The file's bytes as they are."""
    with blamed_on_file(path), as_reason():
        check_file(path, MAX_DATA)
        return FileBlob(path)


def package_data(path: Path) -> Blob:
    """As `raw_data`, for a file that may have come by Git, and may only stand for its data."""
    data = raw_data(path)
    if len(_LFS_POINTER) < data.size < _LONGEST_POINTER and data.read().startswith(_LFS_POINTER):
        raise GradeError(f"{shown(path)} is only a Git LFS pointer; run: git lfs pull")
    return data


def read_data(path: Path, *, trim: bool) -> Blob:
    """Go through the file once, to find its encoding and its digest.

    With `trim`, the blank lines around its text are dropped, and it ends in one newline.
    """
    with blamed_on_file(path), as_reason():
        check_file(path, MAX_DATA)
        file = FileBlob(path)
        with suppress(ValueError):
            return _TextFile(file, "utf-8", trim)
        with path.open("rb") as opened:
            head = opened.read(MIB + 2)
        for whole_characters in (head[:MIB], head):  # one cut may part a pair of UTF-16's units
            with suppress(ValueError):
                return _TextFile(file, other_encoding(whole_characters), trim)
        raise ValueError(NOT_TEXT)


class _TextFile(Blob):
    """A text file as UTF-8. It is decoded at each reading, so no copy of it is kept."""

    def __init__(self, file: FileBlob, encoding: str, trim: bool) -> None:
        self._file, self._encoding, self._trim = file, encoding, trim
        hashed, self.size = hashlib.sha256(), 0
        for chunk in self.chunks():
            hashed.update(chunk)
            self.size += len(chunk)
        self.digest = hashed.hexdigest()

    def chunks(self) -> Iterator[bytes]:
        parts = decode_parts(self._file.chunks(), self._encoding)
        for part in _without_blank_margins(parts) if self._trim else parts:
            if part:
                yield part.encode()


def _without_blank_margins(parts: Iterable[str]) -> Iterator[str]:
    blank, started = "", False  # white space is held back until more text follows it
    for part in parts:
        body = part.rstrip()
        if not body:
            blank += part
            continue
        text = blank + body
        if not started:
            first = len(text) - len(text.lstrip())
            text, started = text[text.rfind("\n", 0, first) + 1 :], True
        yield text
        blank = part[len(body) :]
    if started:
        yield blank.partition("\n")[0] + "\n"
