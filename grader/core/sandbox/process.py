"""Keeps watch over a running case, until its supervisor says how it ended."""

import select
import socket
import time
from collections.abc import Collection, Sequence
from threading import Event
from typing import NamedTuple

from grader.core.sandbox.inside import wire
from grader.core.sandbox.meter import Meter
from grader.core.sandbox.streams import Streams
from grader.core.sandbox.values import CannotStart, Exceeded, SandboxError
from grader.errors import Stopped
from grader.model import MIB

INTERVAL = 0.04
_SUPERVISOR_PATIENCE = 60


class Request(NamedTuple):
    """What a supervisor is asked to start."""

    seconds: float
    how: str
    argv: tuple[str, ...]
    env: dict[bytes, bytes]
    rlimits: list[tuple[int, int]]


class Ending(NamedTuple):
    """The kernel's account of a case, as the supervisor sends it."""

    status: int
    seconds: float
    peak_bytes: int
    leftovers: int = 0
    oversized: bool = False
    refused: str = ""
    has_read_memory: bool = False  # whether the supervisor has, of the case's


class Process:
    """A case that reads a file and writes to one, so that it never waits for the grader."""

    def __init__(self, channel: socket.socket, meter: Meter, streams: Streams, stop: Event) -> None:
        self.meter, self.streams = meter, streams
        self.most_output = int(meter.limits.output * MIB)
        self.exceeded: Exceeded | None = None
        self.ending: Ending | None = None
        self.killed_at: float | None = None
        self._channel, self._stop = channel, stop
        self._poll = select.poll()
        self._poll.register(channel, select.POLLIN)
        self._due = time.monotonic() + INTERVAL
        self._waited = 0.0

    @property
    def is_running(self) -> bool:
        return self.ending is None and self.killed_at is None

    def start(self, request: Request, files: Sequence[int]) -> None:
        self.streams.seal()
        wire.send(self._channel, request.seconds, tuple(files))
        wire.send(self._channel, request[1:])
        self.put_off_measuring()

    def put_off_measuring(self) -> None:
        self._due = time.monotonic() + INTERVAL

    def wait(self) -> None:
        while not self.ending:
            self._step()

    def tend(self) -> None:
        """Without waiting, keep its pipes moving and its limits enforced, or hear of its end."""
        if not self.ending:
            self._step(block=False)

    def kill(self) -> None:
        if not self.ending and self.killed_at is None:
            self.killed_at = time.monotonic()
            wire.send(self._channel, None)

    def stdout(self) -> bytes:
        return self.streams.read("stdout", self.most_output)

    def has_printed_too_much(self) -> bool:
        errors = self.streams.size("stderr") if self.meter.limits.counts_stderr else 0
        return self.streams.size("stdout") + errors > self.most_output

    def _step(self, *, block: bool = True, most: float = INTERVAL) -> None:
        """Wait until something happens, or until it is time to measure the case."""
        if self._stop.is_set():
            raise Stopped
        start = time.monotonic()
        timeout = min(max(0, self._due - start), most) if block else 0
        ready = dict(self._poll.poll(timeout * 1000))
        # Any time past the timeout is the grader's: it was busy, or suspended.
        self._waited += min(time.monotonic() - start, timeout)
        self._transfer(ready)
        if self._channel.fileno() in ready:
            self._hear_ending()
        elif time.monotonic() >= self._due:
            self._measure(waiting=block and not ready)

    def _transfer(self, ready: Collection[int]) -> None:
        """Serve whichever pipes are ready. A case on files has none."""

    def _measure(self, *, waiting: bool) -> None:
        """Check its limits. `waiting` means that we were idle, and so the time is charged to it."""
        exceeded = self.meter.measure()
        if self.has_printed_too_much():
            exceeded = Exceeded.OUTPUT
        elif not self.meter.limits.counts_stderr:
            self.streams.cut_errors(self.most_output)
        # With something ready for us, the case may be waiting on us, and not the other way round.
        if waiting and not exceeded and not self._poll.poll(0):
            exceeded = self.meter.charge(self._waited)
        self._due, self._waited = time.monotonic() + INTERVAL, 0
        if self.killed_at and time.monotonic() > self.killed_at + _SUPERVISOR_PATIENCE:
            raise SandboxError("the supervisor has stopped answering")
        if exceeded:
            self._exceed(exceeded)

    def _exceed(self, limit: Exceeded) -> None:
        self.exceeded = self.exceeded or limit
        self.kill()

    def _hear_ending(self) -> None:
        reply, _ = wire.receive(self._channel)
        if isinstance(reply, str):
            raise CannotStart(reply)
        self.ending = Ending(*reply)
