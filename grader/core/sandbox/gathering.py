"""Reads the files that a case left. No link is followed, and no depth or size is trusted."""

import os
import stat
from collections.abc import Collection, Iterator
from contextlib import suppress

_DEEPEST = 32


def files_left(top: str, ours: Collection[str], most: float) -> dict[str, bytes]:
    """The regular files but `ours`, by relative path and oldest first, until they hold `most`."""
    found = sorted((status.st_mtime_ns, name) for name, status in _walk(top, "", _DEEPEST))
    files = {}
    for _, name in found:
        if name not in ours and (data := read_regular(f"{top}/{name}", most)) is not None:
            files[os.fsencode(name).decode(errors="backslashreplace")] = data
            most -= len(data)
    return files


def read_regular(path: str, most: float) -> bytes | None:
    """A regular file's bytes, unless it is larger than `most`."""
    with suppress(OSError), open(path, "rb", opener=_as_it_is) as file:
        status = os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode) and status.st_size <= most:
            return file.read(status.st_size)
    return None


def _as_it_is(path: str, flags: int) -> int:
    """Opens no link, and does not wait for a pipe's writer."""
    return os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK)


def _walk(top: str, prefix: str, depth: int) -> Iterator[tuple[str, os.stat_result]]:
    with suppress(OSError), os.scandir(f"{top}/{prefix}") as items:
        for item in list(items):
            # To a program with Windows paths, each backslash in a name is one more folder.
            if (left := depth - item.name.count("\\")) < 0:
                continue
            if item.is_file(follow_symlinks=False):
                yield prefix + item.name, item.stat(follow_symlinks=False)
            elif item.is_dir(follow_symlinks=False) and left:
                yield from _walk(top, f"{prefix}{item.name}/", left - 1)
