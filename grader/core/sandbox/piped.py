"""A case on pipes or on a terminal, for a dialogue."""

import os
import re
import select
import socket
import time
from collections.abc import Collection
from threading import Event
from typing import NamedTuple

from grader.core.sandbox.meter import Meter
from grader.core.sandbox.process import INTERVAL, Process, Request
from grader.core.sandbox.streams import Streams
from grader.core.sandbox.terminal import END_OF_INPUT, as_typed, open_terminal
from grader.core.sandbox.values import Exceeded
from grader.core.sandbox.waiting import has_unread, silence_needed

_BLANK_LINES = re.compile(rb"\s*\n")
_CHUNK = 1 << 16
_FIRST_PAUSE = 0.001  # between looks at whether it is waiting
_ENDINGS = 8  # each read past the end of a terminal's input takes one
_LAST_CHANCE = 1.0  # seconds for a silent program to speak, once its stdin has closed


class Lent(NamedTuple):
    stdin: int
    stdout: int
    unread: bytes
    room: int  # the most bytes that may be read, with those


class PipedProcess(Process):
    """Reads, writes and keeps watch in one loop, so that a full pipe can block neither side.

    The case is charged for waiting only within the methods that read.
    """

    def __init__(self, channel: socket.socket, meter: Meter, streams: Streams, stop: Event) -> None:
        super().__init__(channel, meter, streams, stop)
        self.spoke_late = False  # its reply came only when its stdin closed
        self._received, self._unsent = bytearray(), bytearray()
        self._taken = 0
        self._closing = self._silent = self._is_done_reading = False
        self._stdin = self._stdout = self._terminal = -1  # the last is the program's end
        self._errors_seen = 0

    def start_piped(self, request: Request, *, terminal: bool) -> None:
        if terminal:
            self._stdin, self._terminal = open_terminal()
            self._stdout, stdin, stdout = map(os.dup, (self._stdin, self._terminal, self._terminal))
        else:
            stdin, self._stdin = os.pipe()
            self._stdout, stdout = os.pipe()
        try:
            os.set_blocking(self._stdin, False)
            self._poll.register(self._stdout, select.POLLIN)
            self.start(request, (stdin, stdout, self.streams.output("stderr")))
        finally:
            os.close(stdin)
            os.close(stdout)

    def write(self, data: bytes) -> None:
        """Input that the program never reads is dropped, and is no fault."""
        if self._stdin >= 0 and not self.ending:
            self._unsent += as_typed(data) if self._terminal >= 0 else data
            self._send()

    def read_line(self) -> bytes | None:
        """The next line, or None if the program ends or passes a limit first."""
        searched = self._taken
        while (end := self._received.find(b"\n", searched)) < 0 and not self.ending:
            searched = len(self._received)
            self._step()
            if self._silent:
                self._give_last_chance()
        if self.exceeded:
            return None
        end = len(self._received) if end < 0 else end + 1
        line, self._taken = bytes(self._received[self._taken : end]), end
        return line or None

    def skip_blank_lines(self) -> None:
        """Those that have come so far. A program can print millions."""
        if blank := _BLANK_LINES.match(self._received, self._taken):
            self._taken = blank.end()

    def read_until_waiting(self) -> bytes | None:
        """All that it prints until it waits for input or ends, or None if it passes a limit."""
        pause, heard, silent_since = _FIRST_PAUSE, -1, 0.0
        while not self.ending:
            self._step(most=pause)
            pause = min(1.5 * pause, INTERVAL)
            if self._silent:
                self._give_last_chance()
            needed = None if self.ending else self._silence_needed()
            self._drain()
            # Its processes are looked at in turn, so it takes two looks to be sure of them all.
            if needed is None:
                heard = -1
            elif heard != len(self._received):
                pause, heard, silent_since = _FIRST_PAUSE, len(self._received), time.monotonic()
            elif time.monotonic() - silent_since >= needed:
                self.meter.allow_idling(needed)
                break
        return None if self.exceeded else self._take_all() + self._prompt_on_stderr()

    def read_rest(self) -> bytes:
        """Close stdin, wait for the end, and return the output not yet read."""
        self._closing = True
        self._end_input()
        self.wait()
        return self._take_all()

    def lend(self) -> Lent | None:
        """Leave its pipes to somebody else until `take_back`, if nothing is under way on them."""
        is_busy = self._unsent or self._closing or self._is_done_reading
        if is_busy or self._terminal >= 0 or not self.is_running:
            return None
        self._poll.unregister(self._stdout)
        unread, room = bytes(self._received[self._taken :]), self.most_output - self._taken
        return Lent(self._stdin, self._stdout, unread, room)

    def take_back(self, received: bytes, taken: int, unsent: bytes) -> None:
        """`received` starts with what was lent unread, and `taken` bytes of it have been read."""
        self._poll.register(self._stdout, select.POLLIN)
        if new := received[len(self._received) - self._taken :]:
            self._take_in(new)
        self._taken += taken
        self.write(unsent)
        if self.ending:
            self._drain()

    def stdout(self) -> bytes:
        return bytes(self._received)

    def close(self) -> None:
        for file in (self._stdin, self._stdout, self._terminal):
            if file >= 0:
                os.close(file)
        self._stdin = self._stdout = self._terminal = -1

    def _take_all(self) -> bytes:
        rest, self._taken = bytes(self._received[self._taken :]), len(self._received)
        return rest

    def _silence_needed(self) -> float | None:
        """See `silence_needed`. Until it has read all that was sent, it is not waiting."""
        end = self._terminal if self._terminal >= 0 else self._stdin
        if self._unsent or end < 0 or has_unread(end):
            return None
        return silence_needed(self.meter.own_tasks(), os.fstat(end))

    def _prompt_on_stderr(self) -> bytes:
        """A person would see the prompt of Bash's `read -p`. A warning ends its line."""
        said = self.streams.read("stderr", self.most_output, self._errors_seen)
        self._errors_seen += len(said)
        return b"" if self.ending or said.endswith(b"\n") else said

    def _end_input(self) -> None:
        if self._terminal >= 0:
            self._unsent += END_OF_INPUT * _ENDINGS
        self._send()

    def _measure(self, *, waiting: bool) -> None:
        if self._closing:
            self._end_input()
        super()._measure(waiting=waiting)

    def _give_last_chance(self) -> None:
        """Output that comes only once stdin closes was waiting in the program's buffer."""
        before = len(self._received)
        self.meter.allow_idling(_LAST_CHANCE)
        self.read_rest()
        self.spoke_late = bool(self._received[before:].strip())
        self.exceeded, self._silent = Exceeded.IDLE, False

    def _exceed(self, limit: Exceeded) -> None:
        if limit is Exceeded.IDLE and not self._closing:
            self._silent = True
        else:
            super()._exceed(limit)

    def _transfer(self, ready: Collection[int]) -> None:
        if self._stdout in ready:
            self._receive()
        if self._stdin in ready:
            self._send()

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
            if self._closing and self._terminal < 0:
                os.close(self._stdin)
                self._stdin = -1

    def _receive(self) -> None:
        self._take_in(os.read(self._stdout, _CHUNK))

    def _take_in(self, data: bytes) -> None:
        too_much = len(self._received) + len(data) > self.most_output
        if too_much:
            self._exceed(Exceeded.OUTPUT)
        else:
            self._received += data
        if too_much or not data:
            # It stays open: closing it would show the program an error of our making.
            self._poll.unregister(self._stdout)
            self._is_done_reading = True

    def _hear_ending(self) -> None:
        super()._hear_ending()
        # Every writer is dead by now, but what they wrote may still be in the pipe.
        self._drain()

    def _drain(self) -> None:
        while self._stdout in dict(self._poll.poll(0)):
            self._receive()
