"""One sandbox with its supervisor, which runs an entry's commands one after another."""

import os
import select
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Event

from msgspec.structs import replace

from grader.core.sandbox.accounts import Accounts
from grader.core.sandbox.base import Sandbox
from grader.core.sandbox.forking import ForkServer
from grader.core.sandbox.health import out_of_memory_kills
from grader.core.sandbox.inside.wire import EXECUTE, RUN_SCRIPT, SPAWN_EACH
from grader.core.sandbox.joined import Party
from grader.core.sandbox.launching import SupervisorLink, start_supervisor
from grader.core.sandbox.meter import Meter, with_overtime
from grader.core.sandbox.piped import PipedProcess
from grader.core.sandbox.process import Ending, Process, Request
from grader.core.sandbox.streams import Streams
from grader.core.sandbox.values import Command, Needs, Run, SandboxError
from grader.core.sandbox.warm import WarmProcess
from grader.core.sandbox.workspace import Workspace
from grader.model import COMPILER_LIMITS, MIB, Limits


@contextmanager
def open_box(sandbox: Sandbox, needs: Needs, limits: Limits, stop: Event) -> Iterator[Box]:
    """Start a sandbox whose stack suits `limits`. However it ends, no process or file is left."""
    with ExitStack() as stack:
        with _ours():
            space = Workspace()
            stack.callback(space.remove)
            space.prepare()
            supervisor = stack.enter_context(start_supervisor(sandbox, space, needs, limits))
            space.note_mount_points()
        box = Box(space, needs, sandbox, supervisor, stop)
        with box.serving:
            yield box


class Box:
    """A running sandbox, which takes one command at a time and is emptied after each.

    In its methods, `patience` stretches the time that a busy machine may keep a case waiting.
    """

    def __init__(
        self,
        space: Workspace,
        needs: Needs,
        sandbox: Sandbox,
        supervisor: SupervisorLink,
        stop: Event,
    ) -> None:
        self.space, self.cores = space, sandbox.cores
        self.needs, self._sandbox, self._stop = needs, sandbox, stop
        self._session, self._channel = supervisor
        self._accounts = Accounts(space, sandbox, out_of_memory_kills)
        self.commands = 0  # that its supervisor has started
        self._in_use = False
        self.serving = ExitStack()  # closing it stops the fork server, as any other command does
        self.has_read_memory = False  # of some case's, so that a later fork could find it

    @property
    def is_idle(self) -> bool:
        """Whether its last command was cleared away, and its supervisor waits for another."""
        hangup = select.poll()
        hangup.register(self._channel, select.POLLIN)
        return not (self._in_use or hangup.poll(0))

    @property
    def translates_paths(self) -> bool:
        return "windows_paths" in self.space.libraries

    def library(self, name: str) -> str:
        """The path by which a command can load one of our libraries, if that can be built."""
        library = self._sandbox.library(name)
        with _ours():
            return self.space.place_library(name, library) if library else ""

    def place_code(self, files: Iterable[Path]) -> str:
        """The folder in which a command finds these files of ours."""
        with _ours():
            return self.space.place_code(files)

    def clear(self) -> None:
        """Make it ready for another program."""
        self._accounts = Accounts(self.space, self._sandbox, out_of_memory_kills)
        with _ours():
            self.space.empty()

    def run(
        self, command: Command, limits: Limits, stdin: Iterable[bytes] = (), *, patience: float = 1
    ) -> Run:
        """Run it as `command <in >out` would."""
        with self._streams() as streams:
            meter = self._prepare(command, limits, patience)
            files = streams.input(stdin), streams.output("stdout"), streams.output("stderr")
            process = Process(self._channel, meter, streams, self._stop)
            process.start(self._request(command, meter), files)
            process.wait()
            return self.conclude(command, process)

    def converse[T](
        self,
        command: Command,
        limits: Limits,
        talk: Callable[[PipedProcess], T],
        *,
        patience: float = 1,
    ) -> tuple[Run, T]:
        """Run it on pipes or a terminal. When `talk` returns, its input ends and it is awaited."""
        with self._streams() as streams:
            meter = self._prepare(command, limits, patience)
            with closing(PipedProcess(self._channel, meter, streams, self._stop)) as process:
                request = self._request(command, meter)
                process.start_piped(request, terminal=command.terminal)
                try:
                    said = talk(process)
                except Exception:  # leave the box fit for the next case
                    process.kill()
                    process.wait()
                    self.space.empty()
                    raise
                process.read_rest()
                return self.conclude(command, process), said

    @contextmanager
    def party(
        self, command: Command, limits: Limits, stdin: int, stdout: int, *, patience: float = 1
    ) -> Iterator[Party]:
        """Start it on the ends of two pipes. Once it has ended, `conclude` tells how."""
        with self._streams() as streams:
            meter = self._prepare(command, limits, patience)
            party = Party(self._channel, meter, streams, self._stop)
            files = stdin, stdout, streams.output("stderr")
            party.start(self._request(command, meter), files)
            yield party

    @contextmanager
    def keep_warm(self, command: Command, limits: Limits) -> Iterator[WarmProcess | None]:
        """Start a runtime for `run_warm`, within limits for its whole life. None if that fails."""
        with self._streams() as streams:
            meter = self._prepare(command, limits, 1)
            with closing(WarmProcess(self._channel, meter, streams, self._stop)) as process:
                streams.input(())
                streams.output("stdout")
                argv = *command.argv, streams.path("stdin"), streams.path("stdout")
                request = self._request(replace(command, argv=argv), meter)
                process.start_piped(request, terminal=False)
                started = process.has_started()
                self.space.empty()
                yield process if started else None
                process.kill()
                process.wait()
                self.space.empty()

    def run_warm(
        self,
        process: WarmProcess,
        request: Sequence[str],
        command: Command,
        limits: Limits,
        stdin: Iterable[bytes],
    ) -> Run | None:
        """Have it run a case among the command's files. None if it will not."""
        with _ours():
            meter = self._prepare(command, limits, 1)
            process.streams.renew(stdin)
            if not process.accepts(request, self._meter(COMPILER_LIMITS, meter.disk, 1)):
                self.space.empty()
                return None
            return self._conclude(command, process, process.run_case(meter))

    def serve_forks(self, command: Command, limits: Limits, forks: bool) -> ForkServer | None:
        """Start a server for `run_forked`: the command if it `forks`, or one that spawns it.

        The command must hold no file of the entry's.
        """
        return self.serving.enter_context(self._fork_server(command, limits, forks))

    @contextmanager
    def _fork_server(
        self, command: Command, limits: Limits, forks: bool
    ) -> Iterator[ForkServer | None]:
        with self._streams() as streams:
            meter = self._prepare(command, limits, 1)
            request = self._request(command, meter)
            with closing(ForkServer(self._channel, meter, streams, self._stop)) as server:
                request = request if forks else request._replace(how=SPAWN_EACH)
                yield server if server.start_serving(request) else None
                server.stop()
                self.has_read_memory |= not server.ending or server.ending.has_read_memory
                self.space.tidy()
                self._in_use = False

    def run_forked(
        self,
        server: ForkServer,
        command: Command,
        args: Sequence[str],
        stdin: Iterable[bytes],
        limits: Limits,
        seconds: float,
    ) -> Run | None:
        """Have it run a case among the command's files. After None, it must be stopped."""
        with _ours():
            ending = server.run_case(args, stdin, self._prepare(command, limits, 1), seconds)
            return ending and self._conclude(command, server, ending)

    @contextmanager
    def _streams(self) -> Iterator[Streams]:
        self.serving.close()
        self.commands += 1
        with _ours(), closing(Streams(self.space.streams)) as streams:
            yield streams

    def _prepare(self, command: Command, limits: Limits, patience: float) -> Meter:
        self._in_use = True
        return self._meter(limits, limits.disk * MIB + self.space.fill(command), patience)

    def _meter(self, limits: Limits, disk: float, patience: float) -> Meter:
        folders = (self.space.work, self.space.scratch, self.space.tmp)
        return Meter(self._session, folders, limits, disk, patience)

    def _request(self, command: Command, meter: Meter) -> Request:
        rlimits = self._sandbox.ceilings.for_case(meter.limits, meter.disk)
        seconds = with_overtime(meter.limits.time) + 1
        variables = {"TERM": "xterm", **command.env} if command.terminal else dict(command.env)
        if command.libraries:
            variables["LD_PRELOAD"] = " ".join([*self.space.libraries.values(), *command.libraries])
        env = {os.fsencode(name): os.fsencode(text) for name, text in variables.items()}
        how = RUN_SCRIPT if command.forked else EXECUTE
        return Request(seconds, how, tuple(command.argv), env, rlimits)

    def conclude(self, command: Command, process: Process) -> Run:
        """Take stock of a command that has ended, and clear up after it."""
        assert process.ending
        run = self._conclude(command, process, process.ending)
        self._in_use = False
        return run

    def _conclude(self, command: Command, process: Process, ending: Ending) -> Run:
        self.has_read_memory |= ending.has_read_memory
        return self._accounts.of(command, process, ending)


@contextmanager
def _ours() -> Iterator[None]:
    """Report a failure of the machine or the supervisor as a SandboxError."""
    try:
        yield
    except (EOFError, ConnectionError) as error:
        raise SandboxError("the supervisor has died") from error
    except OSError as error:
        raise SandboxError(str(error)) from error
