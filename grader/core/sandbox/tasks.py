"""Reads the state of a session's processes from /proc. Without /proc there are none."""

import os
import platform
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from grader.core.sandbox.health import waits_for_a_disk
from grader.core.sandbox.inside.confine import Kernel
from grader.core.sandbox.inside.reaping import can_list_children, children_of
from grader.core.sandbox.resources import labelled
from grader.core.sandbox.workspace import charge

_FORKED_WITHOUT_EXEC = 0x40
_KCMP = {"x86_64": 312, "aarch64": 272, "riscv64": 272, "ppc64le": 354, "s390x": 343}
_KCMP_VM = 1
_FEW_FAULTS = 256


class Task(NamedTuple):
    pid: int
    state: bytes
    parent: int
    group: int
    has_executed: bool  # whether it has started a program since its fork
    faults: int
    seconds: float
    threads: int
    memory: int
    core: int  # on which it last ran


def tasks(leader: int) -> list[Task]:
    """A session's leader and its descendants, to which the supervisor keeps all that a case starts.

    The cost does not grow with the machine's other processes, where the kernel lists children.
    """
    if not can_list_children(leader):
        return list(in_session(leader))
    found: dict[int, Task] = {}
    pending = [leader]
    while pending:
        with suppress(OSError, IndexError):  # it has ended
            if (pid := pending.pop()) not in found:
                found[pid] = _task(pid)
                for thread in threads_of(found[pid]):
                    pending += children_of(pid, thread)
    return list(found.values())


def in_session(session: int) -> Iterator[Task]:
    """The processes in a session, even if its leader has died. A sandbox lets none leave it."""
    for pid in map(int, filter(str.isdigit, _names("/proc"))):
        try:
            if os.getsid(pid) == session:
                yield _task(pid)
        except OSError, IndexError:  # it has ended
            continue


def threads_of(task: Task) -> list[int]:
    return list(map(int, _names(f"/proc/{task.pid}/task"))) if task.threads > 1 else [task.pid]


def times_asleep(task: Task) -> int:
    """How often its first thread has had to wait for something."""
    return labelled(f"/proc/{task.pid}/status", "voluntary_ctxt_switches:")


def _task(pid: int) -> Task:
    fields = _stat(f"/proc/{pid}")
    return Task(
        pid=pid,
        state=fields[0],
        parent=int(fields[1]),
        group=int(fields[2]),
        has_executed=not int(fields[6]) & _FORKED_WITHOUT_EXEC,
        faults=int(fields[7]),
        seconds=(int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"),
        threads=int(fields[17]),
        memory=int(fields[21]) * os.sysconf("SC_PAGE_SIZE"),
        core=int(fields[36]),
    )


def any_wants_to_run(everyone: Sequence[Task]) -> bool:
    """Whether any waits for nothing but a CPU or the disk, as it may for long on a busy machine."""
    # After vfork, a parent waits for its child in the same state as it would for the disk.
    parents = {task.parent for task in everyone}
    for task in everyone:
        for state in _thread_states(task):
            if state == b"R" or (state == b"D" and task.pid not in parents and waits_for_a_disk()):
                return True
    return False


def _thread_states(task: Task) -> Iterator[bytes]:
    yield task.state
    if task.threads > 1:
        for thread in threads_of(task):
            with suppress(OSError, IndexError):
                yield _stat(f"/proc/{task.pid}/task/{thread}")[0]


def holds_more_than(alive: Sequence[Task], most: float) -> bool:
    """Whether these processes together hold more bytes than that, with each page counted once."""
    if sum(task.memory for task in alive) <= most:
        return False
    if any(task.memory > most for task in alive):
        return True
    # Forks share pages. Working out each one's share is slow, so it waits until it matters.
    shares = {task: _share(task) for task in alive if not _borrows_its_memory(task)}
    # When a process goes, the others' shares grow, so it must not be counted beside them.
    return sum(share for task, share in shares.items() if _is_unchanged(task)) > most


def peak_memory(task: Task) -> int:
    """The most bytes that it has ever held, or 0 if it has ended."""
    return labelled(f"/proc/{task.pid}/status", "VmHWM:") * 1024


def _share(task: Task) -> int:
    return labelled(f"/proc/{task.pid}/smaps_rollup", "Pss:") * 1024


def _borrows_its_memory(task: Task) -> bool:
    """Whether it is a child of vfork, which shows all of its parent's memory as its own."""
    if task.has_executed:
        return False
    with suppress(OSError, KeyError):
        kcmp = _KCMP[platform.machine()]
        return Kernel().call("syscall", kcmp, task.pid, task.parent, _KCMP_VM, 0, 0) == 0
    return task.faults < _FEW_FAULTS  # where the kernel will not say, as in many containers


def _is_unchanged(task: Task) -> bool:
    with suppress(OSError, IndexError):
        now = _task(task.pid)
        return now.memory > 0 and now.has_executed == task.has_executed
    return False


def nameless_files(alive: Sequence[Task]) -> int:
    """The size of files that are open but have no name, as temporary files often are."""
    sizes = {}
    for status in open_files(alive):
        if status.st_nlink == 0 and stat.S_ISREG(status.st_mode):
            sizes[status.st_ino] = charge(status)
    return sum(sizes.values())


def open_files(alive: Sequence[Task]) -> Iterator[os.stat_result]:
    for task in alive:
        for number in _names(f"/proc/{task.pid}/fd"):
            with suppress(OSError):
                yield os.stat(f"/proc/{task.pid}/fd/{number}")


def _stat(folder: str) -> list[bytes]:
    """The fields of a task's stat file from its state on. Its name may hold anything."""
    with open(f"{folder}/stat", "rb", buffering=0) as file:
        return file.read(2048).rpartition(b")")[2].split()


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
