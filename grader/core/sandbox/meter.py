"""Measures a running case, and says when it passes a limit."""

from collections.abc import Sequence

from grader.core.sandbox.health import disk_trouble
from grader.core.sandbox.tasks import Task, any_wants_to_run, holds_more_than, nameless_files, tasks
from grader.core.sandbox.values import Exceeded
from grader.core.sandbox.workspace import disk_use
from grader.model import MIB, Limits

MAX_THREADS = 512
LEAST_MEMORY = 16  # MiB; a case starts as a fork of the supervisor, which holds nearly that much
_MOST_OVERTIME = 5  # seconds
_BUSY_MACHINE = 6  # how many times its idle limit a case that keeps wanting to run may take


def idle_limit(limits: Limits) -> float:
    return 2 * limits.time + 1


def with_overtime(seconds: float) -> float:
    """When a case is ended. Letting it pass its limit shows whether it missed only narrowly."""
    return seconds + min(seconds / 2, _MOST_OVERTIME)


class Meter:
    """Holds one case to its limits. The case is all of a session but its leader, the supervisor."""

    def __init__(
        self,
        session: int,
        folders: Sequence[str],
        limits: Limits,
        disk: float,
        patience: float,
    ) -> None:
        self.limits, self.disk = limits, disk
        self.memory = max(limits.memory, LEAST_MEMORY) * MIB
        self.machine_trouble = ""
        self._session, self._folders = session, folders
        self._wall_left = idle_limit(limits) * _BUSY_MACHINE * patience
        self._idle_left = idle_limit(limits)
        self.idled = 0.0
        self.wants_to_run = True
        self._cpu: dict[int, float] = {}
        self._used_before = 0.0

    @property
    def seconds(self) -> float:
        """CPU time seen so far. It includes children that nobody waited for."""
        return max(sum(self._cpu.values()) - self._used_before, 0)

    def count_from(self, seconds: float) -> None:
        """Leave out the CPU time so far, of a runtime that was running before the case."""
        self._used_before = seconds

    def own_tasks(self) -> list[Task]:
        return [task for task in tasks(self._session) if task.group != self._session]

    def measure(self) -> Exceeded | None:
        """Look at what the case uses now."""
        everyone = tasks(self._session)
        self.wants_to_run = any_wants_to_run(everyone)
        self.machine_trouble = self.machine_trouble or disk_trouble(self._folders[0])
        own = [task for task in everyone if task.group != self._session]
        self._cpu.update((task.pid, task.seconds) for task in own)
        alive = [task for task in own if task.state != b"Z" or task.threads > 1]
        if len(alive) > self.limits.processes:
            return Exceeded.PROCESSES
        if sum(task.threads for task in alive) > MAX_THREADS + self.limits.processes:
            return Exceeded.PROCESSES
        if holds_more_than(alive, self.memory):
            return Exceeded.MEMORY
        if disk_use(self._folders, self.disk) + nameless_files(alive) > self.disk:
            return Exceeded.DISK
        return Exceeded.CPU if self.seconds > with_overtime(self.limits.time) else None

    def charge(self, seconds: float, *, busy: bool = False) -> Exceeded | None:
        """Count time for which we waited on the case, by the state that it was last found in.

        It is `busy` if it is known to have got on meanwhile.
        """
        if self.wants_to_run or busy:
            self._wall_left -= seconds
            return Exceeded.WALL if self._wall_left < 0 else None
        self._idle_left -= seconds
        self.idled += seconds
        return Exceeded.IDLE if self._idle_left < 0 else None

    def allow_idling(self, seconds: float) -> None:
        self._idle_left += seconds
