"""Takes stock of a case that has ended: what it left, and which limit it passed."""

import signal
from collections.abc import Callable

from grader.core.sandbox.base import Sandbox
from grader.core.sandbox.health import disk_trouble
from grader.core.sandbox.process import Ending, Process
from grader.core.sandbox.values import Command, Exceeded, Run
from grader.core.sandbox.workspace import Workspace
from grader.model import MIB

_AMPLE_DISK, _BLOCK = 128 * MIB, 4096


class Accounts:
    """Those of one program's cases in a box. `kills` counts the machine's kills for memory."""

    def __init__(self, space: Workspace, sandbox: Sandbox, kills: Callable[[], int]) -> None:
        self._space, self._sandbox = space, sandbox
        self._kills, self._kills_before = kills, kills()

    def of(self, command: Command, process: Process, ending: Ending) -> Run:
        """What the case left is then cleared away."""
        meter = process.meter
        process.streams.reset_flags()
        stderr = process.streams.errors(process.most_output)
        machine_trouble = self._machine_trouble(process, ending, stderr)
        intact = self._space.intact(command)
        untouched = intact - self._space.relinked(command)
        files = self._space.written(command, intact, meter.disk) if command.gather else {}
        collected = self._space.read(command.collect, meter.disk) if command.collect else {}
        written = self._space.tidy()
        seconds = max(ending.seconds, meter.seconds)
        # A limit can be passed between two polls.
        passed = {
            Exceeded.OUTPUT: process.has_printed_too_much(),
            Exceeded.PROCESSES: ending.leftovers >= meter.limits.processes,
            Exceeded.MEMORY: ending.peak_bytes > meter.memory,
            Exceeded.DISK: written > meter.disk,
            Exceeded.CPU: seconds > meter.limits.time,
        }
        exceeded = next((limit for limit in passed if passed[limit]), None)
        if process.exceeded and not (exceeded and process.exceeded is Exceeded.WALL):
            exceeded = process.exceeded
        return Run(
            stdout=process.stdout(),
            stderr=stderr,
            status=ending.status,
            seconds=seconds,
            idled=meter.idled,
            memory=ending.peak_bytes / MIB,
            exceeded=exceeded,
            killed=process.killed_at is not None,
            disturbed=next((name for name in command.guarded if name not in untouched), ""),
            untouched=untouched,
            written=files,
            collected=collected,
            oversized=ending.oversized,
            refused=ending.refused and f"{ending.refused}, {self._sandbox.refusal}",
            machine_trouble="" if exceeded in (Exceeded.OUTPUT, Exceeded.DISK) else machine_trouble,
        )

    def _machine_trouble(self, process: Process, ending: Ending, stderr: bytes) -> str:
        """Why this machine, and not the program, could be behind a failure."""
        meter = process.meter
        if full := meter.machine_trouble or disk_trouble(self._space.root):
            return full
        if process.killed_at is not None:
            return ""
        # It may have met a full disk, which it or another case has cleared since. That cuts an
        # output off at the end of a block.
        cramped = disk_trouble(
            self._space.root, min(meter.disk + 2 * process.most_output, _AMPLE_DISK)
        )
        if cramped and (ending.status or stderr or len(process.stdout()) % _BLOCK == 0):
            return cramped
        if ending.status == -signal.SIGKILL and (kills := self._kills()) > self._kills_before:
            self._kills_before = kills
            if ending.peak_bytes <= meter.memory:
                return "the grader's machine ran out of memory; pass a lower --jobs"
        return self._sandbox.ceilings.machine_trouble(meter.limits, ending.status, stderr)
