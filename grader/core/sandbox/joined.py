"""Two cases in boxes of their own, each reading what the other prints.

We keep both ends of each pipe open. So neither case meets a broken pipe, and neither sees the end
of its input before we know that the other has ended, which is how the first to end is known.
If the judge closes its output and lives on, that is passed on once both are found waiting. An
entry's closing is not, or the judge would reject it before it could show its real fault.
"""

import fcntl
import math
import os
import select
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from grader.core.sandbox.cores import Cores
from grader.core.sandbox.process import INTERVAL, Process
from grader.core.sandbox.tasks import any_wants_to_run, open_files, times_asleep

_PIPE_SIZE = 1 << 20  # the most that a user may ask for
_CHUNK = 1 << 16
_LOOKS = 2
_FIRST_LOOK = 0.004  # seconds until we see how quick a dialogue is, and the gaps then double
_QUICK, _ENOUGH_TO_TELL = 2000, 50  # exchanges: in a second, and in all


class Party(Process):
    """A case whose stdin and stdout are pipes that it shares with another."""

    def fileno(self) -> int:
        """What becomes readable when it has ended."""
        return self._channel.fileno()

    def is_asleep(self) -> bool:
        return not any_wants_to_run(self.meter.own_tasks())

    def charge(self, seconds: float, *, busy: bool) -> None:
        if exceeded := self.meter.charge(seconds, busy=busy):
            self._exceed(exceeded)

    def has_closed(self, pipe: os.stat_result) -> bool:
        """One with no open file at all is ending, and that must be heard of first."""
        files = list(open_files(self.meter.own_tasks()))
        return bool(files) and not any(os.path.samestat(file, pipe) for file in files)

    def stdout(self) -> bytes:
        return b""


class Line:
    """Carries one party's output to the other: directly, or through us if it is `tapped`."""

    def __init__(self, *, tapped: bool) -> None:
        self.stdin, self._inlet = _pipe()  # `stdin` is the listener's, and `stdout` the speaker's
        self._tap, self.stdout = _pipe() if tapped else (-1, self._inlet)
        self._open = {self.stdin, self._inlet, self._tap, self.stdout} - {-1}
        self.pipe = os.fstat(self.stdout)
        self._unsent, self.is_tapped = bytearray(), tapped
        if tapped:
            os.set_blocking(self._inlet, False)

    def awaited(self, *, listened_to: bool) -> list[tuple[int, int]]:
        """The files and events for which `carry` has something to do."""
        events = [] if listened_to else [(self.stdin, select.POLLIN)]
        if self._unsent:
            events.append((self._inlet, select.POLLOUT))
        elif self._tap >= 0:
            events.append((self._tap, select.POLLIN))
        return [(file, event) for file, event in events if file in self._open]

    def carry(self, ready: Sequence[int]) -> bytes:
        """Move what can be moved, and return what the tap has heard."""
        heard = b""
        if self.stdin in ready and not os.read(self.stdin, _CHUNK):  # its listener has ended
            self._close(self.stdin)
        if self._tap in ready:
            heard = os.read(self._tap, _CHUNK)
            self._unsent += heard
            if not heard:
                self._close(self._tap, self._inlet)
        if self._unsent:
            with suppress(BlockingIOError):
                del self._unsent[: os.write(self._inlet, self._unsent)]
        return heard

    def hang_up(self) -> None:
        """The speaker is done, so the listener's input ends after what is on its way."""
        self._close(self.stdout)

    def close(self) -> None:
        self._close(*self._open)

    def _close(self, *files: int) -> None:
        for file in self._open.intersection(files):
            self._open.remove(file)
            os.close(file)


def _pipe() -> tuple[int, int]:
    ends = os.pipe()
    with suppress(OSError, AttributeError):  # a smaller one only makes a long reply wait
        fcntl.fcntl(ends[0], fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
    return ends


class Exchange:
    """Watches an entry and its judge. `heard` has the end of what tapped lines have carried."""

    _MOST_HEARD = 400  # reads

    def __init__(
        self, entry: Party, judge: Party, from_entry: Line, from_judge: Line, cores: Cores
    ) -> None:
        self._cores, self._pinned = cores, ExitStack()
        self._began = time.monotonic()
        self._next_look = math.inf if from_judge.is_tapped else self._began + _FIRST_LOOK
        self._entry, self._judge, self._from_judge = entry, judge, from_judge
        self._routes = {"entry": (entry, from_entry, judge), "judge": (judge, from_judge, entry)}
        self.heard: list[tuple[str, bytes]] = []
        self._charged, self._seconds = time.monotonic(), 0.0
        self._has_carried = False  # since the last charge

    def await_first(self) -> Party:
        """The one that ends first. Of two at once it is the judge, which saw no end of input."""
        while not (self._judge.ending or self._entry.ending or self._entry.exceeded):
            self._step()
        return self._judge if self._judge.ending else self._entry

    def await_both(self) -> None:
        while not (self._judge.ending and self._entry.ending):
            self._step()

    def close(self) -> None:
        self._pinned.close()

    def _step(self) -> None:
        poll = select.poll()
        for speaker, line, listener in self._routes.values():
            if speaker.ending:
                line.hang_up()
            else:
                poll.register(speaker, select.POLLIN)
            for file, event in line.awaited(listened_to=not listener.ending):
                poll.register(file, event)
        timeout = min(max(self._next_look - time.monotonic(), 0), INTERVAL)
        ready = [file for file, _ in poll.poll(timeout * 1000)]
        for name, (speaker, line, _) in self._routes.items():
            if data := line.carry(ready):
                self._has_carried = True
                self.heard.append((name, data))
                del self.heard[: -self._MOST_HEARD]
            speaker.tend()
        if time.monotonic() - self._charged >= INTERVAL:
            self._charge()
        if time.monotonic() >= self._next_look:
            self._pin_if_quick()

    def _pin_if_quick(self) -> None:
        judge, seconds = self._judge.meter.own_tasks(), time.monotonic() - self._began
        self._next_look = self._began + 2 * seconds
        if sum(map(times_asleep, judge)) > max(_QUICK * seconds, _ENOUGH_TO_TELL):
            both = [*judge, *self._entry.meter.own_tasks()]
            self._pinned.enter_context(self._cores.shared_by(both))
            self._next_look = math.inf

    def _charge(self) -> None:
        """Neither pays for waiting on the other's work. If both wait, the entry does."""
        # Any time past one more interval is the grader's: it was busy, or suspended.
        waited = min(time.monotonic() - self._charged, 2 * INTERVAL)
        alive = [party for party in (self._entry, self._judge) if not party.ending]
        running = [party for party in alive if party.meter.wants_to_run]
        # In a quick exchange, each may have been found asleep at the moment that it was looked at.
        # On tapped lines both also sleep while they wait for us.
        seconds = self._entry.meter.seconds + self._judge.meter.seconds
        is_quiet = not (running or self._has_carried) and seconds == self._seconds
        is_stuck = is_quiet and all(party.is_asleep() for party in alive * _LOOKS)
        for party in running or alive[:1]:
            party.charge(waited, busy=not is_stuck)
        if is_stuck and self._judge.has_closed(self._from_judge.pipe):
            self._from_judge.hang_up()
        self._charged, self._seconds, self._has_carried = time.monotonic(), seconds, False
