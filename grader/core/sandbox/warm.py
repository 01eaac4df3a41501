"""A runtime that stays running, and takes one case after another.

It talks in lines, on its own stdin and stdout, while its cases have files for theirs. Its last two
arguments are the paths of those. The exchange is:

    it:  started
    we:  a request, with NULs between its words
    it:  ready                 or anything else, if it will not run that case
    we:  a password
    it:  the password          once the case has ended well, and otherwise anything else

A case cannot read the password, and so cannot pass for finished while it still runs.
"""

import os
import secrets
from collections.abc import Sequence

from grader.core.sandbox.inside.reaping import cpu_seconds
from grader.core.sandbox.meter import Meter
from grader.core.sandbox.piped import PipedProcess
from grader.core.sandbox.process import Ending
from grader.core.sandbox.tasks import peak_memory


class WarmProcess(PipedProcess):
    """Our side of that exchange. Between cases, the runtime waits and is not measured."""

    _pids: Sequence[int] = ()

    def has_started(self) -> bool:
        """Wait for its greeting. With no /proc no case could be measured, so that is a failure."""
        has_greeted = self.read_line() == b"started\n"
        self._pids = [task.pid for task in self.meter.own_tasks()]
        return has_greeted and len(self._pids) == 1

    def seconds(self) -> float:
        """All of the CPU time that it has used."""
        if self.ending:
            return self.ending.seconds
        return sum(map(cpu_seconds, self._pids))

    def accepts(self, request: Sequence[str], meter: Meter) -> bool:
        """Have it get ready for a case. `meter` bounds that work, which is not the case's."""
        return self._ask(os.fsencode("\0".join(request)), meter) == b"ready"

    def run_case(self, meter: Meter) -> Ending:
        """The kernel's account of the case. Its memory is the most that the process ever held."""
        password, before = secrets.token_hex(16).encode(), self.seconds()
        ended_well = self._ask(password, meter) == password
        everyone = meter.own_tasks()
        return Ending(
            status=0 if ended_well and len(everyone) == 1 else 1,
            seconds=max(self.seconds() - before, 0),
            peak_bytes=self.ending.peak_bytes if self.ending else sum(map(peak_memory, everyone)),
        )

    def stdout(self) -> bytes:
        return self.streams.read("stdout", self.most_output)

    def _ask(self, line: bytes, meter: Meter) -> bytes:
        self.meter = meter
        meter.count_from(self.seconds())
        self.write(line + b"\n")
        return (self.read_line() or b"").removesuffix(b"\n")
