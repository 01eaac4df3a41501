"""Tells whether a case is waiting for its input, by the system calls that its threads are in."""

import fcntl
import os
import platform
import select
import struct
import termios
from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.core.sandbox.tasks import Task, any_wants_to_run

_GENERIC = {"read": (63, 65, 76), "epoll": (22, 441), "poll": (73,), "select": (72,)}
_CALLS = {
    "x86_64": {
        "read": (0, 19, 275),
        "epoll": (232, 281, 441),
        "poll": (7, 271),
        "select": (23, 270),
    },
    "aarch64": _GENERIC,
    "riscv64": _GENERIC,
}
_MOST_POLLED = 64
_DISTANT_TIMER = 3000  # milliseconds; a runtime's own housekeeping, and no pause of the script's
_IF_A_TIMER_RUNS, _IF_UNKNOWN = 1.0, 0.3


def has_unread(file: int) -> bool:
    """Whether a pipe, or the program's end of a terminal, holds input that is yet to be read."""
    waiting = select.poll()
    waiting.register(file, select.POLLIN)
    waiting.poll(0)  # which has a terminal take in what is still on its way
    return any(fcntl.ioctl(file, termios.FIONREAD, bytes(4)))


def silence_needed(everyone: Sequence[Task], stdin: os.stat_result) -> float | None:
    """For how many seconds a case must stay silent to count as waiting. None if it is not.

    That is 0 where the kernel shows it for certain.
    """
    if not everyone or any_wants_to_run(everyone):
        return None
    try:
        needs = [need for task in everyone for need in _waits_of(task, stdin)]
    except PermissionError, KeyError:  # as under a strict Yama policy, or on another processor
        return _IF_UNKNOWN
    return min(needs, default=None)


def _waits_of(task: Task, stdin: os.stat_result) -> Iterator[float]:
    calls = _CALLS[platform.machine()]
    with suppress(FileNotFoundError, ProcessLookupError):
        for thread in os.listdir(f"/proc/{task.pid}/task"):
            with open(f"/proc/{task.pid}/task/{thread}/syscall") as file:
                number, *registers = file.read().split()
            kind = next((kind for kind in calls if number in map(str, calls[kind])), None)
            if kind is None:
                continue
            arguments = [int(each, 16) for each in registers]
            if any(_is(task.pid, file, stdin) for file in _files(task.pid, kind, arguments)):
                timed = kind == "epoll" and arguments[3] & 0xFFFFFFFF < _DISTANT_TIMER
                yield _IF_A_TIMER_RUNS if timed else 0


def _files(pid: int, kind: str, arguments: Sequence[int]) -> list[int]:
    """The files that a call is waiting for."""
    first, second = arguments[:2]
    if kind == "read":
        return [first]
    if kind == "epoll":
        with open(f"/proc/{pid}/fdinfo/{first}") as lines:
            return [int(line.split()[1]) for line in lines if line.startswith("tfd:")]
    if kind == "poll":
        polled = _memory(pid, first, 8 * min(second, _MOST_POLLED))
        return [file for file, _ in struct.iter_unpack("ii", polled)]
    wanted = int.from_bytes(_memory(pid, second, 8), "little")
    return [file for file in range(min(first, _MOST_POLLED)) if wanted >> file & 1]


def _memory(pid: int, address: int, size: int) -> bytes:
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory, suppress(OSError, OverflowError):
        return os.pread(memory.fileno(), size, address).ljust(size, b"\xff")
    return b""


def _is(pid: int, file: int, stdin: os.stat_result) -> bool:
    with suppress(FileNotFoundError):
        return os.path.samestat(os.stat(f"/proc/{pid}/fd/{file}"), stdin)
    return False
