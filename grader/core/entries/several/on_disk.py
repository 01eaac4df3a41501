"""A folder on disk, as items."""

import os
from functools import partial
from itertools import islice
from pathlib import Path

from grader.core.entries.several.items import (
    MAX_LISTED,
    TOO_MANY_NAMES,
    Directory,
    File,
    Item,
    Special,
)
from grader.files.reading import Refusal


def folder_items(folder: Path) -> list[Item]:
    """List a folder. Raises OSError if it cannot be listed, and ValueError if it holds too much."""
    with os.scandir(folder) as found:
        entries = list(islice(found, MAX_LISTED + 1))
    if len(entries) > MAX_LISTED:
        raise Refusal(TOO_MANY_NAMES)
    return [_item(entry) for entry in entries]


def _item(entry: os.DirEntry[str]) -> Item:
    name = os.fsencode(entry.name).decode(errors="surrogateescape")  # whatever the locale
    if entry.is_dir(follow_symlinks=False):
        return Directory(name, partial(folder_items, Path(entry.path)))
    if entry.is_file(follow_symlinks=False):
        return File(name, partial(_start, entry.path))
    return Special(name, entry.is_symlink())


def _start(path: str, size: int) -> bytes:
    # It may have been swapped for a link or a pipe since it was listed.
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
        return file.read(size) or b""
