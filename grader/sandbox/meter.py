"""Measures a running case through /proc, and says when it passes a limit."""

import os
import stat
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from grader.model import MIB, Limits
from grader.sandbox.values import Exceeded
from grader.sandbox.workspace import charge, disk_use

INTERVAL = 0.04
MAX_THREADS = 512
_BUSY_MACHINE = 6  # how many times its idle limit a case that keeps wanting to run may take


class Task(NamedTuple):
    pid: int
    state: bytes
    group: int
    seconds: float
    threads: int
    memory: int


def idle_limit(limits: Limits) -> float:
    return 2 * limits.time + 1


def tasks(session: int) -> Iterator[Task]:
    """The processes in a session. A sandbox lets none leave it. Without /proc there are none."""
    tick, page = os.sysconf("SC_CLK_TCK"), os.sysconf("SC_PAGE_SIZE")
    for name in _names("/proc"):
        with suppress(OSError, IndexError):
            if name.isdigit() and os.getsid(int(name)) == session:
                f = _stat(f"/proc/{name}")
                seconds = (int(f[11]) + int(f[12])) / tick
                yield Task(int(name), f[0], int(f[2]), seconds, int(f[17]), int(f[21]) * page)


class Meter:
    """`residents` are the process groups in the session that do not belong to the case."""

    def __init__(
        self,
        session: int,
        residents: Collection[int],
        folders: Collection[str],
        limits: Limits,
        disk: float,
        patience: float,
    ) -> None:
        self._session, self._residents, self._folders = session, residents, folders
        self._limits, self._disk = limits, disk
        self._wall_left = idle_limit(limits) * _BUSY_MACHINE * patience
        self._idle = 0.0
        self._cpu: dict[int, float] = {}
        self.due = time.monotonic() + INTERVAL

    @property
    def seconds(self) -> float:
        """CPU time seen so far. It includes children that nobody waited for."""
        return sum(self._cpu.values())

    def forgive_idleness(self, seconds: float) -> None:
        self._idle -= seconds

    def check(self) -> Exceeded | None:
        now = time.monotonic()
        # Time that the grader spent suspended, or in a plugin, is not the entry's.
        elapsed = min(now - self.due + INTERVAL, 5 * INTERVAL)
        self.due = now + INTERVAL
        everyone = list(tasks(self._session))
        own = [task for task in everyone if task.group not in self._residents]
        self._cpu.update((task.pid, task.seconds) for task in own)
        self._wall_left -= elapsed
        if not any(map(_wants_to_run, everyone)):
            self._idle += elapsed

        alive = [task for task in own if task.state != b"Z"]
        if len(alive) > self._limits.processes:
            return Exceeded.PROCESSES
        if sum(task.threads for task in own) > MAX_THREADS + self._limits.processes:
            return Exceeded.PROCESSES
        if _memory(alive, self._limits.memory * MIB) > self._limits.memory * MIB:
            return Exceeded.MEMORY
        if disk_use(self._folders, self._disk) + _unlinked(alive) > self._disk:
            return Exceeded.DISK
        if self.seconds > self._limits.time:
            return Exceeded.CPU
        if self._idle > idle_limit(self._limits):
            return Exceeded.IDLE
        return Exceeded.WALL if self._wall_left < 0 else None


def _wants_to_run(task: Task) -> bool:
    """On a busy machine a task can want to run for a long time, and get no CPU."""
    if task.state in b"RD" or task.threads == 1:
        return task.state in b"RD"
    for thread in _names(f"/proc/{task.pid}/task"):
        with suppress(OSError, IndexError):
            if _stat(f"/proc/{task.pid}/task/{thread}")[0] in b"RD":
                return True
    return False


def _memory(alive: list[Task], most: float) -> int:
    resident = sum(task.memory for task in alive)
    if resident <= most or len(alive) == 1:
        return resident
    # Forks share pages. Counting each page once is slow, so it waits until it matters.
    shares = 0
    for task in alive:
        with suppress(OSError, IndexError), open(f"/proc/{task.pid}/smaps_rollup", "rb") as file:
            shares += int(file.read().split(b"\nPss:")[1].split()[0]) * 1024
    return shares


def _unlinked(alive: list[Task]) -> int:
    """The size of files that are open but have no name, as temporary files often are."""
    sizes = {}
    for task in alive:
        for number in _names(f"/proc/{task.pid}/fd"):
            with suppress(OSError):
                status = os.stat(f"/proc/{task.pid}/fd/{number}")
                if status.st_nlink == 0 and stat.S_ISREG(status.st_mode):
                    sizes[status.st_ino] = charge(status)
    return sum(sizes.values())


def _stat(folder: str) -> list[bytes]:
    """The fields of a task's stat file from its state on. Its name may hold anything."""
    with open(f"{folder}/stat", "rb", buffering=0) as file:
        return file.read(2048).rpartition(b")")[2].split()


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
