"""Notices trouble on this machine that could make an honest program fail."""

import hashlib
import os
import tempfile
import time
from contextlib import suppress

from grader.core.sandbox.resources import free_memory, labelled
from grader.model import MIB

_NEARLY_FULL = 64 << 10
_FEW_FILES = 16
_ROUNDS = 500_000  # about a tenth of a second
_SMALL_SHARE = 1 / 4  # a case that counts as starved has had under 1/48
_ROOM = 512 * MIB


def disk_trouble(folder: str, needed: float = _NEARLY_FULL) -> str:
    """Says so, if the folder's disk has less room than that."""
    disk = os.statvfs(folder)
    free = disk.f_bavail * disk.f_frsize
    out_of_files = disk.f_files > 0 and disk.f_favail < _FEW_FILES
    if disk.f_blocks == 0 or (free >= needed and not out_of_files):
        return ""
    room = "no room for more files" if out_of_files else f"only {free / MIB:.1f} MiB free"
    return f"the grader's temporary folder has {room}; clear it, or set TMPDIR"


def out_of_memory_kills() -> int:
    """How many processes the kernel has ever killed to free memory."""
    return labelled("/proc/vmstat", "oom_kill ")


def waits_for_a_disk() -> bool:
    """Whether any process on the machine does. One can sleep as deeply for a child or a lock."""
    return labelled("/proc/stat", "procs_blocked ") > 0


def is_machine_busy() -> bool:
    """Whether a short piece of work gets only a small share of a core."""
    began, used = time.monotonic(), time.thread_time()
    # This lets go of the interpreter's lock, so the grader's other threads do not slow it.
    hashlib.pbkdf2_hmac("sha256", b"", b"", _ROUNDS)
    return time.thread_time() - used < _SMALL_SHARE * (time.monotonic() - began)


def has_room_for_more() -> bool:
    """Whether one more program could run without taking memory or disk that others need."""
    with suppress(OSError):
        return free_memory() >= _ROOM and not disk_trouble(tempfile.gettempdir(), _ROOM)
    return False
