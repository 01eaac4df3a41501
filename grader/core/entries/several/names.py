"""Which names a program's files may have, and how a reason quotes them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from grader.files.reading import Refusal
from grader.model.names import name_key
from grader.text import normalized, printable, shorten

MAX_DEPTH = 16
MAX_PATH = 255  # bytes

# Code that a source loads, and that is never a program by itself
HEADERS_AND_MODULES = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tpp", ".pm", ".psm1", ".psd1")

_UNREADABLE = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff]")
_MOST_QUOTED = 4


def quoted(*names: str) -> str:
    listed = ", ".join(printable(shorten(name, 100)) for name in names[:_MOST_QUOTED])
    return f"{listed}, ..." if len(names) > _MOST_QUOTED else listed


def extension(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def checked_path(path: str) -> str:
    """The path as a source would spell it: macOS keeps an accent apart from its letter."""
    if _UNREADABLE.search(path):
        raise Refusal("it holds a name that is not plain text", f"{quoted(path)}; rename it")
    if path.count("/") >= MAX_DEPTH:
        raise Refusal(f"it holds a path of more than {MAX_DEPTH} parts", quoted(path))
    composed = normalized("NFC", path)
    if len(composed.encode()) > MAX_PATH:
        raise Refusal(f"it holds a path of more than {MAX_PATH} bytes", quoted(path))
    return composed


def check_distinct(paths: Iterable[str]) -> None:
    """Raises ValueError unless each file could stand beside the others on any system."""
    files: dict[tuple[str, ...], str] = {}
    for path in paths:
        if first := files.get(name_key(path)):
            both = quoted(*dict.fromkeys([first, path]))
            raise Refusal("it holds two files of one name", f"{both}; keep one of them")
        files[name_key(path)] = path
    for key, path in files.items():
        for length in range(1, len(key)):
            if file := files.get(key[:length]):
                both = quoted(file, path)
                raise Refusal("it holds a file and a folder of one name", f"{both}; rename one")


def unwrapped(files: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """The files, taken out of any folders that hold them all."""
    while len({path[: path.find("/") + 1] for path in files}) == 1 and "/" in next(iter(files)):
        files = {path.partition("/")[2]: data for path, data in files.items()}
    return files
