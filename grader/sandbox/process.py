"""The harness's ends of a running case's pipes."""

import os
import select
import socket
import time
from threading import Event

from grader.sandbox.inside import wire
from grader.sandbox.meter import Meter
from grader.sandbox.values import Cancelled, Exceeded, SandboxError

_CHUNK = 1 << 16
_LAST_CHANCE = 1.0  # seconds for a silent program to speak, once its stdin has closed
_SUPERVISOR_PATIENCE = 60


class Process:
    """Reads, writes and keeps watch in one loop, so that a full pipe can block neither side."""

    def __init__(
        self, channel: socket.socket, request: object, meter: Meter, most: float, stop: Event
    ) -> None:
        self._channel, self._most, self._stop = channel, most, stop
        self.meter = meter
        self.stdout, self.stderr = bytearray(), bytearray()
        self.exceeded: Exceeded | None = None
        self.spoke_late = False  # its reply came only when its stdin closed
        self.ending: tuple[int, float, int, int] | None = None
        self._unsent = bytearray()
        self._taken = 0
        self._closing = False
        self._killed_at: float | None = None

        (stdin, self._stdin), (out, stdout), (err, stderr) = os.pipe(), os.pipe(), os.pipe()
        self._sources = {out: self.stdout, err: self.stderr}
        self._poll = select.poll()
        for file in (out, err, channel.fileno()):
            self._poll.register(file, select.POLLIN)
        os.set_blocking(self._stdin, False)
        try:
            wire.send(channel, request, (stdin, stdout, stderr))
        except OSError:
            self.close()
            raise
        finally:
            for file in (stdin, stdout, stderr):
                os.close(file)

    def write(self, data: bytes) -> None:
        """Input that the program never reads is dropped, and is no fault."""
        if self._stdin >= 0:
            self._unsent += data
            self._send()

    def read_line(self) -> bytes | None:
        """The next line, or None if the program ends or passes a limit first."""
        searched = self._taken
        while (end := self.stdout.find(b"\n", searched)) < 0 and not self.ending:
            searched = len(self.stdout)
            if self._step() is Exceeded.IDLE and not self._closing:
                self._give_last_chance()
        if self.exceeded:
            return None
        end = len(self.stdout) if end < 0 else end + 1
        line, self._taken = bytes(self.stdout[self._taken : end]), end
        return line or None

    def read_rest(self) -> bytes:
        """Close stdin, wait for the end, and return the output not yet read."""
        self._closing = True
        self._send()
        while not self.ending:
            self._step()
        rest, self._taken = bytes(self.stdout[self._taken :]), len(self.stdout)
        return rest

    def kill(self) -> None:
        if not self.ending and self._killed_at is None:
            self._killed_at = time.monotonic()
            wire.send(self._channel, None)

    def close(self) -> None:
        for file in (*self._sources, *([self._stdin] if self._stdin >= 0 else [])):
            os.close(file)
        self._sources, self._stdin = {}, -1

    def _give_last_chance(self) -> None:
        """Output that comes only once stdin closes was waiting in the program's buffer."""
        before = len(self.stdout)
        self.meter.forgive_idleness(_LAST_CHANCE)
        self.read_rest()
        self.spoke_late = bool(self.stdout[before:].strip())
        self.exceeded = Exceeded.IDLE

    def _step(self) -> Exceeded | None:
        """Move what is ready. Idleness while stdin is open is left to the caller."""
        if self._stop.is_set():
            raise Cancelled
        ready = dict(self._poll.poll(max(0, self.meter.due - time.monotonic()) * 1000))
        for file in ready.keys() & self._sources.keys():
            self._receive(file)
        if self._stdin in ready:
            self._send()
        if self._channel.fileno() in ready:
            self._conclude()
        elif time.monotonic() >= self.meter.due:
            exceeded = self.meter.check()
            if self._killed_at and time.monotonic() > self._killed_at + _SUPERVISOR_PATIENCE:
                raise SandboxError("the supervisor has stopped answering")
            if exceeded and (exceeded is not Exceeded.IDLE or self._closing):
                self._exceed(exceeded)
            return exceeded
        return None

    def _exceed(self, limit: Exceeded) -> None:
        self.exceeded = self.exceeded or limit
        self.kill()

    def _send(self) -> None:
        if self._stdin < 0:
            return
        try:
            if self._unsent:
                del self._unsent[: os.write(self._stdin, self._unsent)]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent.clear()
        self._poll.register(self._stdin, select.POLLOUT)
        if not self._unsent:
            self._poll.unregister(self._stdin)
            if self._closing:
                os.close(self._stdin)
                self._stdin = -1

    def _receive(self, file: int) -> None:
        data = os.read(file, _CHUNK)
        if len(self._sources[file]) + len(data) > self._most:
            self._exceed(Exceeded.OUTPUT)
            self._poll.unregister(file)  # closing it would show the program an error of our making
        elif data:
            self._sources[file] += data
        else:
            self._poll.unregister(file)
            del self._sources[file]
            os.close(file)

    def _conclude(self) -> None:
        ending, _ = wire.receive(self._channel)
        if isinstance(ending, str):
            raise SandboxError(ending)
        self.ending = ending
        # Every writer is dead by now, or is a service that will keep its end open.
        while ready := [file for file, _ in self._poll.poll(0) if file in self._sources]:
            for file in ready:
                self._receive(file)
