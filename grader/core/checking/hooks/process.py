"""The grader's end of a process that runs authors' code."""

import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, Pipe
from socket import AF_UNIX, SOCK_STREAM, fromfd, send_fds
from threading import Event

from grader.core.checking.base import Pause
from grader.core.checking.hooks.protocol import Answer, Handback, Instruction, Loan, Question
from grader.core.checking.judgement import Judgement
from grader.core.sandbox.cores import Cores, confine_to
from grader.core.sandbox.process import INTERVAL
from grader.core.sandbox.tasks import Task, any_wants_to_run, tasks
from grader.errors import Stopped

_BOOTSTRAP = """\
import sys
channel, *sys.path[:] = sys.argv[1:]
from grader.core.checking.hooks.server import main
main(int(channel))
"""
_STRETCHES = 10  # a judge may think for this many times its limit in one case
_HANGS_FORGIVEN = 1
_TIDYING_SECONDS = 1


class HookProcess:
    """A judge's process. It serves one thread at a time, and is restarted if it hangs or dies."""

    def __init__(self, stop: Event) -> None:
        self._stop = stop
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._limit = self._time_left = 0.0
        self._answering = False
        self._hangs = 0

    def get_ready(self) -> None:
        """Called before a program's cases, so that it starts while their sandbox does."""
        self._hangs = 0
        self._connection()

    def ask(self, question: Question, limit: float) -> None:
        """Put a question. `limit` is the seconds that the plugin may think for at a stretch."""
        self.drop_question()
        self._limit, self._time_left = limit, _STRETCHES * limit
        if self._hangs <= _HANGS_FORGIVEN:  # or else each further case would cost as long again
            self._send(self._connection(), question)
            self._answering = True

    def reply(self, text: str) -> None:
        if self._running:
            self._send(self._running[1], text)

    def lend(self, loan: Loan, stdin: int, stdout: int) -> None:
        if self._running:
            self._send(connection := self._running[1], loan)
            channel = fromfd(connection.fileno(), AF_UNIX, SOCK_STREAM)
            with channel, suppress(ConnectionError):
                send_fds(channel, [b"."], [stdin, stdout])

    @contextmanager
    def beside(self, entry: list[Task], cores: Cores) -> Iterator[None]:
        """Within it, the judge shares a core with the entry."""
        judge = self._tasks()
        try:
            with cores.shared_by([*judge, *entry]):
                yield
        finally:
            if judge:
                confine_to(self._tasks(), os.sched_getaffinity(0))

    def listen(
        self, meanwhile: Callable[[], None] = lambda: None, pause: Pause | None = None
    ) -> Instruction | Answer:
        """The plugin's next message. If it hangs or dies, that is its answer.

        `pause` is entered if the plugin is found asleep, and left when it has spoken.
        """
        if not (self._running and self._answering):
            return self._hung()
        process, connection = self._running
        poll = select.poll()
        poll.register(connection, select.POLLIN)
        stretch = 0.0
        with ExitStack() as paused:
            while stretch < self._limit and self._time_left > 0:
                if self._stop.is_set():
                    raise Stopped
                start = time.monotonic()
                ready = poll.poll(INTERVAL * 1000)
                meanwhile()
                # Time for which the grader was suspended is not the judge's.
                waited = min(time.monotonic() - start, 5 * INTERVAL)
                stretch, self._time_left = stretch + waited, self._time_left - waited
                if ready or process.poll() is not None:
                    return self._receive(process, connection if ready else None)
                if pause and not any_wants_to_run(tasks(process.pid)):
                    paused.enter_context(pause())
                    pause = None
        self._hangs += 1
        self.close()
        return self._hung()

    def call_off(self) -> None:
        """End the question, since the entry has failed. The plugin has asked for a text."""
        if self._running:
            self._send(self._running[1], None)
            if not isinstance(self.listen(), Answer):  # it would not take no for an answer
                self.close()

    def drop_question(self) -> None:
        """Make sure that no question is left half answered."""
        if self._answering:
            self.close()

    def hang_up(self) -> None:
        """Let an idle process start to end, so that several can do so at once before `close`."""
        if self._running:
            self._running[1].close()

    def close(self) -> None:
        """End the process. An idle one first gets a moment to close its files."""
        was_idle, self._answering = not self._answering, False
        if self._running:
            (process, connection), self._running = self._running, None
            connection.close()
            try:
                process.wait(_TIDYING_SECONDS if was_idle else 0)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    def _receive(
        self, process: subprocess.Popen[bytes], connection: Connection | None
    ) -> Instruction | Answer:
        with suppress(EOFError, ConnectionError):
            if connection:
                message: Instruction | Answer = connection.recv()
                self._answering = not isinstance(message, Answer)
                if isinstance(message, Handback):
                    self._time_left += message.waited
                return message
        self.close()
        return Answer(Judgement(None, f"the judge died, with status {process.returncode}"))

    def _tasks(self) -> list[Task]:
        return tasks(self._running[0].pid) if self._running else []

    def _hung(self) -> Answer:
        return Answer(Judgement(None, f"the judge took too long; its limit is {self._limit:g} s"))

    def _send(self, connection: Connection, message: object) -> None:
        with suppress(ConnectionError):  # it has died, as the next `listen` will find
            connection.send(message)

    def _connection(self) -> Connection:
        if self._running and self._running[0].poll() is not None:
            self.close()
        if self._running is None:
            ours, theirs = Pipe()
            with theirs:
                process = subprocess.Popen(
                    [sys.executable, "-u", "-c", _BOOTSTRAP, str(theirs.fileno()), *sys.path],
                    stdin=subprocess.DEVNULL,
                    stdout=2,  # nothing that it prints may end up in a report
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                )
            self._running = process, ours
        return self._running[1]
