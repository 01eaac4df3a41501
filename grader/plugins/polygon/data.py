"""Reads a test's file. Polygon keeps tests as Windows does, and testlib here wants them plain."""

import codecs
from collections.abc import Iterator
from functools import cached_property

from grader import Blob, EventFolder
from grader.plugins.polygon.descriptor import is_there

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def read_data(folder: EventFolder, path: str) -> Blob:
    """Only line ends change, since a test may be in any encoding. An editor's mark names one."""
    data = folder.file(path)
    with (folder.path / path).open("rb") as file:
        is_marked = file.read(3).startswith(_MARKS)
    return folder.text(path) if is_marked else _WithPlainLineEnds(data)


def read_if_there(folder: EventFolder, path: str) -> Blob | None:
    return read_data(folder, path) if is_there(folder, path) else None


class _WithPlainLineEnds(Blob):
    def __init__(self, data: Blob) -> None:
        self._data = data

    @cached_property
    def size(self) -> int:  # type: ignore[override]
        return sum(map(len, self.chunks()))

    def chunks(self) -> Iterator[bytes]:
        held = b""  # a line end may go on in the next chunk
        for chunk in self._data.chunks():
            part = (held + chunk).replace(b"\r\n", b"\n")
            held = b"\r" if part.endswith(b"\r") else b""
            if part := part.removesuffix(held):
                yield part
        if held:
            yield held

    def __repr__(self) -> str:
        return repr(self._data)
