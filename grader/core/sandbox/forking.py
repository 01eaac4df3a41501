"""A fork server: one confined process that starts each of an entry's cases as a child of its own.

The supervisor starts it as it would a case, so it adds no confinement, and its children inherit
all of that, with their streams. The variable GRADE_CHANNEL has the number of a socket of packets,
which the server keeps from them. It says `ready`, and for each case the exchange is then:

    we:  the number of the system call `wait4`, and then each of the case's arguments after a NUL
    it:  the child's status as `wait4` gives it, its microseconds of CPU and its peak KiB

Orphans come to the server. If a case leaves any, the server ends in place of answering, and the
supervisor clears up. We take its word for that, so it must never run anything of the entry's: it
starts before the entry's files are in place, and loads nothing from among them later.
"""

import math
import os
import platform
import select
import socket
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from threading import Event

from grader.core.sandbox.inside.fork_server import LONGEST_REQUEST
from grader.core.sandbox.meter import Meter
from grader.core.sandbox.process import Ending, Process, Request
from grader.core.sandbox.streams import Streams
from grader.core.sandbox.values import CannotStart, Exceeded

# Perl and Ruby reach this call only by its number.
_WAIT4 = {"x86_64": 61, "aarch64": 260, "riscv64": 260}
_PATIENCE = 5  # seconds, for its start


def wait4_number() -> int | None:
    """None on a system where no fork server runs."""
    return _WAIT4.get(platform.machine()) if platform.system() == "Linux" else None


class ForkServer(Process):
    """Our side of that exchange. Between cases, the server waits and is not measured."""

    def __init__(self, channel: socket.socket, meter: Meter, streams: Streams, stop: Event) -> None:
        super().__init__(channel, meter, streams, stop)
        self._socket, self._theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._poll.register(self._socket, select.POLLIN)
        self._reply: bytes | None = None
        self._wait4 = str(wait4_number())

    def start_serving(self, request: Request) -> bool:
        """Whether it has got ready."""
        streams = self.streams
        with self._theirs:
            files = streams.input(()), streams.output("stdout"), streams.output("stderr")
            self.start(request, (*files, self._theirs.fileno()))
        return self._await_reply(_PATIENCE) == b"ready"

    def run_case(
        self, args: Sequence[str], stdin: Iterable[bytes], meter: Meter, seconds: float
    ) -> Ending | None:
        """The kernel's account of a case, or None if the server is no longer fit to be asked.

        It gets `seconds` by the clock.
        """
        request = os.fsencode("\0".join((self._wait4, *args)))
        if len(request) > LONGEST_REQUEST:
            return None
        self.streams.rewind(stdin)
        self.meter = meter
        meter.count_from(math.inf)  # polls would see the server's time too, and the clock bounds it
        self.put_off_measuring()
        with suppress(ConnectionError):  # it has ended, as the next step will find
            self._socket.send(request)
        if not (reply := self._await_reply(seconds)):
            return None
        status, microseconds, kibibytes = map(int, reply.split())
        return Ending(os.waitstatus_to_exitcode(status), microseconds / 1e6, kibibytes << 10)

    def stop(self) -> None:
        self.kill()
        self.wait()

    def close(self) -> None:
        self._socket.close()
        self._theirs.close()

    def _await_reply(self, seconds: float) -> bytes | None:
        self._reply, deadline = None, time.monotonic() + seconds
        while self._reply is None and not self.ending and (left := deadline - time.monotonic()) > 0:
            self._step(most=left)
        if self._reply is None and not self.ending:
            self._exceed(Exceeded.WALL)
        return None if self.ending or self.exceeded else self._reply

    def _hear_ending(self) -> None:
        try:
            super()._hear_ending()
        except CannotStart:  # a cold run will tell why
            self.ending = Ending(status=1, seconds=0, peak_bytes=0, has_read_memory=True)

    def _transfer(self, ready: Collection[int]) -> None:
        if self._socket.fileno() in ready:
            self._reply = b""
            with suppress(ConnectionError):
                self._reply = self._socket.recv(LONGEST_REQUEST)
            if not self._reply:
                self._poll.unregister(self._socket)
