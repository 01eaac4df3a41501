"""Ends a case's processes, and collects the kernel's account of each."""

import os
import resource
import time

SIGKILL = 9
Endings = dict[int, tuple[int, resource.struct_rusage]]  # a status and a usage, by process


def kill(target: int) -> None:
    try:  # noqa: SIM105 (contextlib is one more import)
        os.kill(target, SIGKILL)
    except ProcessLookupError, PermissionError:
        pass


def reap(target: int, flags: int = 0) -> Endings:
    ended = {}
    try:
        while (found := os.wait4(target, flags))[0]:
            ended[found[0]] = os.waitstatus_to_exitcode(found[1]), found[2]
    except ChildProcessError:
        pass
    return ended


def cpu_seconds(pid: int) -> float:
    """What a running process has used, or 0 where the system will not say."""
    try:
        return time.clock_gettime(~pid << 3 | 2)  # as clock_getcpuclockid() names its clock
    except OSError:
        return 0


def most_cpu_seconds(pid: int) -> float:
    """The most that it or any child of its own has used, since it may be a fork server."""
    return max(map(cpu_seconds, (pid, *children_of(pid, pid))))


def can_list_children(pid: int) -> bool:
    return os.path.exists(_listing(pid, pid))


def end_strays() -> Endings:
    """End whatever left the case's process group. As each dies, its children become ours."""
    ended: Endings = {}
    while strays := _children():
        for stray in strays:
            group = os.getpgid(stray)
            if group != os.getpgrp():  # with no sandbox, it could have joined ours
                kill(-group)
            kill(stray)
        for stray in strays:
            ended |= reap(stray)
    return ended


def _children() -> list[int]:
    try:
        # The quick way to learn that there are none.
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except OSError, AttributeError:  # macOS lacks it
        return []
    return children_of(os.getpid(), os.getpid())


def children_of(pid: int, thread: int) -> list[int]:
    """Those that one of a process's threads has started or adopted."""
    try:
        with open(_listing(pid, thread), "rb") as listing:
            return [int(child) for child in listing.read().split()]
    except OSError:
        return []


def _listing(pid: int, thread: int) -> str:
    return f"/proc/{pid}/task/{thread}/children"
