"""Marks a folder as served, in a way that outlasts the loss of any file in it.

The lock is on the folder. One on a database would block SQLite on a network drive, where `flock`
and its own locks are one kind, and a lock file can be deleted.
"""

import fcntl
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import GradeError

_FLOCK = struct.Struct("hhqqi")  # the kind, and then zeros, for the whole file


@contextmanager
def sole_server(root: Path) -> Iterator[None]:
    with _opened(root) as folder:
        # A folder can have only shared locks, so each server takes one and then looks for others.
        fcntl.fcntl(folder, fcntl.F_OFD_SETLK, _FLOCK.pack(fcntl.F_RDLCK, 0, 0, 0, 0))
        if _is_locked_by_another(folder):
            raise GradeError(f"{root}: another server has this contest")
        yield


def has_server(root: Path) -> bool:
    with _opened(root) as folder:
        return _is_locked_by_another(folder)


def _is_locked_by_another(folder: int) -> bool:
    found = fcntl.fcntl(folder, fcntl.F_OFD_GETLK, _FLOCK.pack(fcntl.F_WRLCK, 0, 0, 0, 0))
    kind: int = _FLOCK.unpack(found)[0]
    return kind != fcntl.F_UNLCK


@contextmanager
def _opened(root: Path) -> Iterator[int]:
    folder = os.open(root, os.O_RDONLY)
    try:
        yield folder
    finally:
        os.close(folder)
