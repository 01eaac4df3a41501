"""Sets a case's resource limits, whatever those of the grader's shell are.

Soft limits are ours to raise. A hard one, a ceiling, may be beyond us: `ulimit -s 8192` lowers
one for good. A crash under a ceiling that is too low is then not held against the entry.
"""

import math
import re
import resource
import signal
from contextlib import suppress
from functools import cached_property

from grader.core.sandbox.meter import MAX_THREADS, with_overtime
from grader.core.sandbox.preloads import built_library
from grader.core.sandbox.resources import physical_memory
from grader.model import MIB, Limits

_UNLIMITED = resource.RLIM_INFINITY
_OPEN_FILES = 1024
_SPARE_TASKS = 8192  # the kernel counts the threads of all the cases that run at once
_LEAST_STACK = 8  # MiB, as on a machine that nobody has adjusted
_FLOOD = 1024 * MIB  # of stderr between two polls, which is only to be cut off
_FOR_BOX = {
    **{"CORE": 0, "NOFILE": _OPEN_FILES, "MEMLOCK": 64 << 10, "NICE": 0, "RTPRIO": 0},
    # Threads' stacks and runtimes' reserves would count, though they are never touched.
    **{"AS": _UNLIMITED, "DATA": _UNLIMITED},
    # Under a limit on CPU, clock() would move only by whole ticks. The supervisor watches instead.
    **{"CPU": _UNLIMITED, "SIGPENDING": _UNLIMITED, "FSIZE": _UNLIMITED},
}
# The ceilings that an entry could run into, each with its option in `ulimit`.
_OPTIONS = {"AS": "v", "DATA": "d", "NOFILE": "n", "CPU": "t", "FSIZE": "f", "NPROC": "u"}
_RAN_SHORT = re.compile(rb"(?i)memory|alloc|thread|too many open|too large|temporarily unavailable")


class Ceilings:
    """The hard limits that this process is under, once it has raised those that it may."""

    def __init__(self) -> None:
        self._hard = {name: _raised(name) for name in (*_FOR_BOX, "NPROC", "STACK")}
        self._tasks = _tasks_on_machine()

    def stamp(self) -> str:
        """Keeps what was found under low ceilings from being believed in another shell."""
        ceilings = self._hard | {"NOFILE": self._within("NOFILE", _OPEN_FILES)}
        return " ".join(str(ceilings[name]) for name in (*_OPTIONS, "STACK"))

    def stack(self, limits: Limits) -> int:
        """The bytes of stack that a case is to have: all of its memory."""
        # Each thread reserves as much, and the kernel refuses more than the machine has.
        return min(int(max(limits.memory, _LEAST_STACK) * MIB), physical_memory() // 2)

    def stack_limit(self, limits: Limits) -> int:
        """As much of that as the kernel will give."""
        return self._within("STACK", self.stack(limits))

    @cached_property
    def stack_library(self) -> bytes | None:
        """Where the stack has a ceiling, a library that gives a program its stack regardless."""
        return None if self._hard["STACK"] == _UNLIMITED else built_library("stack")

    def for_box(self) -> list[tuple[int, int]]:
        return self._settable(_FOR_BOX)

    def for_case(self, limits: Limits, disk: float) -> list[tuple[int, int]]:
        """Limits for the time between polls. They are looser than the polled ones."""
        size = int(max(disk, limits.output * MIB, _FLOOD)) + 1
        return self._settable({"FSIZE": size, "NPROC": self._tasks + _SPARE_TASKS})

    def too_low(self, limits: Limits) -> str:
        """Names a ceiling that a case could meet within its limits, if there is one."""
        needed = _FOR_BOX | {
            "CPU": math.ceil(with_overtime(limits.time)) + 1,
            "FSIZE": int(max(limits.disk, limits.output) * MIB) + 1,
            "NPROC": self._tasks + limits.processes + MAX_THREADS,  # all of the user's count
        }
        low = [
            flag
            for name, flag in _OPTIONS.items()
            if self._within(name, needed[name]) != needed[name]
        ]
        if self.stack_limit(limits) < self.stack(limits) and not self.stack_library:
            low.append("s")
        if not low:
            return ""
        return f"the grader's shell has too low a hard `ulimit -{low[0]}`; grade from another one"

    def machine_trouble(self, limits: Limits, status: int, stderr: bytes) -> str:
        """The same, for a case that failed as it would on meeting a ceiling."""
        by_signal = status < 0 or status - 128 in (signal.SIGSEGV, signal.SIGXFSZ, signal.SIGXCPU)
        return self.too_low(limits) if by_signal or _RAN_SHORT.search(stderr[-4096:]) else ""

    def _settable(self, wanted: dict[str, int]) -> list[tuple[int, int]]:
        return [
            (kind, self._within(name, most))
            for name, most in wanted.items()
            if (kind := _kind(name)) is not None
        ]

    def _within(self, name: str, wanted: int) -> int:
        ceiling = self._hard[name]
        if ceiling == _UNLIMITED:
            return wanted
        return ceiling if wanted == _UNLIMITED else min(wanted, ceiling)


def _kind(name: str) -> int | None:
    """None for a limit that this system does not have."""
    return getattr(resource, f"RLIMIT_{name}", None)


def _raised(name: str) -> int:
    """Raise one of this process's limits as far as it may be, and return its ceiling."""
    kind = _kind(name)
    if kind is None:
        return _UNLIMITED
    soft, hard = resource.getrlimit(kind)
    with suppress(ValueError, OSError):  # only root may, and not in every container
        resource.setrlimit(kind, (soft, max(hard, _OPEN_FILES) if name == "NOFILE" else _UNLIMITED))
    _, hard = resource.getrlimit(kind)
    # The grader writes each case's input, and a user namespace keeps its maker's soft limits.
    if name in (*_OPTIONS, "SIGPENDING"):
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (hard, hard))
    return hard


def _tasks_on_machine() -> int:
    try:
        with open("/proc/loadavg") as file:
            return int(file.read().split()[3].partition("/")[2])
    except OSError, IndexError, ValueError:
        return 0
