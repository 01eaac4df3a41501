"""Recognises what an editor or a copy through Windows does to a package's files."""

import codecs
import os
import re
import stat
from pathlib import Path, PurePath

_LONGEST_LINK = 255  # bytes
_RELATIVE_PATH = re.compile(rb"(?:\.\./)*+(?:\w[\w.+-]*+/?)++")
_CASE_ENDINGS = {".in", ".ans", ".out"}
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_START = 4096  # bytes that show how a file was saved


def formats_spelling(name: str) -> str:
    """A name in lower case, with `.yaml` for `.yml`, and without the `.txt` that Notepad adds."""
    return re.sub(r"\.yml$", ".yaml", name.lower().removesuffix(".txt"))


def lost_link(path: Path) -> str | None:
    """Where a file led, if it was a link until Git or a zip tool wrote it out as text.

    Such a file holds only the path of something that exists and is of its own kind, with no
    newline.
    """
    data = _start(path, _LONGEST_LINK + 1)
    if len(data) > _LONGEST_LINK or not _RELATIVE_PATH.fullmatch(data):
        return None
    target = data.decode()
    ending = PurePath(target).suffix
    is_same_kind = path.suffix in ("", ending) or {path.suffix, ending} <= _CASE_ENDINGS
    # Among the files that a case gives, one may well name its neighbour.
    is_given = any(folder.suffix == ".files" for folder in path.parents)
    if not is_same_kind or target == path.name or (is_given and not target.startswith("../")):
        return None
    return target if os.path.lexists(path.parent / target) else None


def saving_fault(path: Path) -> str | None:
    """What a data file has that the format forbids, and that few programs expect."""
    start = _start(path, _START)
    if start.startswith(_MARKS):
        return "a byte-order mark"
    is_text = b"\0" not in start
    return "carriage returns, as from Windows" if is_text and b"\r" in start else None


def _start(path: Path, size: int) -> bytes:
    """Empty for anything but a regular file that can be read. Its reader will report that."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            return b""
        with path.open("rb", buffering=0) as file:
            return file.read(size)
    except OSError:
        return b""
