"""A judge's own end of an entry's pipes, which the grader lends it while their dialogue is quick.

It takes only the plain moves. At anything else, such as a slow reply or the end of the output, it
gives the pipes back, so the rules for all that stay with the grader.
"""

import os
import select
from collections import deque
from contextlib import suppress
from time import monotonic

from grader.core.checking.hooks.protocol import QUICK_REPLY, Action, Handback, Loan

_TERM = 0.1  # seconds; the grader must hear from a judge now and then, or take it for hung
_CHUNK = 1 << 16
_ESCAPE = 0x1B  # which may start a colour code


class DirectLine:
    def __init__(self, loan: Loan, stdin: int, stdout: int) -> None:
        self._stdin, self._stdout, self._room = stdin, stdout, loan.room
        self._received, self._taken, self._unsent = bytearray(loan.unread), 0, b""
        self._moves: deque[tuple[str, str]] = deque(maxlen=loan.kept_moves)
        self._poll = select.poll()
        self._poll.register(stdout, select.POLLIN)
        self._due, self._waited = monotonic() + _TERM, 0.0

    def send(self, line: str) -> bool:
        """Whether it was taken on."""
        if self._unsent or monotonic() > self._due:
            return False
        try:
            data = f"{line}\n".encode(errors="surrogateescape")
            self._unsent = data[os.write(self._stdin, data) :]
        except UnicodeError, OSError:
            return False
        self._moves.append(("judge", line))
        return True

    def receive(self) -> str:
        """The next line, or nothing if the grader must see to it."""
        began, received = monotonic(), self._received
        if self._unsent or began > self._due:
            return ""
        if (end := received.find(b"\n", self._taken)) < 0:
            if self._poll.poll(QUICK_REPLY * 1000):
                received += os.read(self._stdout, _CHUNK)
                end = received.find(b"\n", self._taken)
            self._waited += monotonic() - began
        if (
            end < 0
            or len(received) > self._room
            or _ESCAPE in (data := received[self._taken : end])
        ):
            return ""
        if line := data.decode(errors="surrogateescape").strip():
            self._taken = end + 1
            self._moves.append(("entry", line))
        return line

    def close(self) -> Handback:
        for file in (self._stdin, self._stdout):
            with suppress(OSError):  # the judge's own code may have closed it
                os.close(file)
        said = bytes(self._received), self._taken, self._unsent, list(self._moves)
        return Handback(Action.HAND_BACK, "", *said, self._waited)
