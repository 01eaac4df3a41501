"""One sandbox with its supervisor, which runs an entry's commands one after another."""

import math
import os
import resource
import signal
import socket
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event

from msgspec.structs import astuple

from grader.model import MIB, Limits
from grader.sandbox.base import Sandbox
from grader.sandbox.inside import wire
from grader.sandbox.meter import Meter, tasks
from grader.sandbox.process import Process
from grader.sandbox.values import Command, Exceeded, Needs, Run, SandboxError
from grader.sandbox.workspace import INSIDE, Workspace, disk_use

_BOOTSTRAP = """\
import sys
clean = set(sys.modules) - {'linecache'}  # which -c imports from 3.13 on
sys.path[0] = sys.argv[1]
from _socket import socket
from inside import script, supervisor
script.run(supervisor.Supervisor(socket(fileno=int(sys.argv[2])), clean).serve())
"""
_START_PATIENCE, _STOP_PATIENCE = 120, 10
_SPARE_TASKS = 4096
_FILE_SLACK = 4096


@contextmanager
def open_box(sandbox: Sandbox, needs: Needs, stop: Event) -> Iterator["Box"]:
    """On the way out, however that comes, no process and no file is left."""
    with ExitStack() as stack:
        with _ours():
            space = Workspace()
            stack.callback(space.remove)
            launch = sandbox.launch(space, needs)
            channel, theirs = socket.socketpair()
            stack.enter_context(channel)
            passed = [theirs.detach(), *([launch.ruleset] if launch.ruleset >= 0 else [])]
            argv = ("python3", "-c", _BOOTSTRAP, os.path.dirname(INSIDE), str(passed[0]))
            try:
                # Its streams are pipes, so that a forked script inherits the right kind.
                supervisor = subprocess.Popen(
                    (*launch.wrapper, *argv),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    cwd=space.work,
                    env=_environment(space),
                    pass_fds=passed,
                    start_new_session=True,
                )
            finally:
                for file in passed:
                    os.close(file)
            stack.enter_context(supervisor)
            stack.callback(_dismiss, supervisor, channel)
            _greet(
                supervisor,
                channel,
                (launch.ruleset, astuple(launch.seccomp), needs.own_proc, needs.preload),
            )
        yield Box(space, needs, supervisor.pid, channel, stop)


class Box:
    def __init__(
        self, space: Workspace, needs: Needs, session: int, channel: socket.socket, stop: Event
    ) -> None:
        self.space = space
        self._needs, self._session, self._channel, self._stop = needs, session, channel, stop
        self._residents = {session}
        self._resident_disk = 0.0
        self._most_tasks = _tasks_on_machine() + _SPARE_TASKS

    def run(
        self,
        command: Command,
        limits: Limits,
        drive: Callable[[Process], object] = lambda _: None,
        *,
        patience: float = 1,
        resident: bool = False,
    ) -> Run:
        """`drive` may talk to the program or kill it. Then its stdin closes and it is awaited.

        `patience` stretches the wall time. What a `resident` command starts is left running.
        """
        given = sum(map(len, command.files.values()))
        given += _FILE_SLACK * (len(command.files) + len(command.guarded) + len(command.aliases))
        disk = limits.disk * MIB + given + self._resident_disk
        folders = self.space.writable(self._needs)
        meter = Meter(self._session, self._residents, folders, limits, disk, patience)
        rlimits = [] if resident else self._backstops(limits, disk)
        request = (command.argv, dict(command.env), rlimits, command.forked, resident)
        with _ours():
            self.space.fill(command)
            process = Process(self._channel, request, meter, limits.output * MIB, self._stop)
        try:
            drive(process)
            with _ours():
                process.read_rest()
        finally:
            process.close()
        with _ours():
            return self._conclude(command, limits, disk, process, resident)

    def _conclude(
        self, command: Command, limits: Limits, disk: float, process: Process, resident: bool
    ) -> Run:
        assert process.ending
        status, seconds, memory, leftovers = process.ending
        seconds = max(seconds, process.meter.seconds)
        disturbed = self.space.disturbed(command)
        collected = self.space.read(command.collect, int(disk)) if command.collect else None
        written = self.space.empty()
        if resident:
            self._residents.update(task.group for task in tasks(self._session))
            self._resident_disk = disk_use([self.space.state], math.inf)
        lasting = disk_use([self.space.state], disk) if self._needs.services else 0
        # A limit can be passed between two polls.
        passed = {
            Exceeded.PROCESSES: leftovers >= limits.processes,
            Exceeded.MEMORY: memory > limits.memory * MIB,
            Exceeded.DISK: written + lasting > disk or status == -signal.SIGXFSZ,
            Exceeded.CPU: seconds > limits.time,
        }
        exceeded = process.exceeded or next((limit for limit in passed if passed[limit]), None)
        stdout, stderr = bytes(process.stdout), bytes(process.stderr)
        return Run(stdout, stderr, status, seconds, memory / MIB, exceeded, disturbed, collected)

    def _backstops(self, limits: Limits, disk: float) -> list[tuple[int, int]]:
        """Kernel limits, for the time between polls. They are looser than the polled ones."""
        return [
            (resource.RLIMIT_CPU, math.ceil(limits.time) + 1),
            # Threads' stacks and runtimes' reserves count here, though they are never touched.
            (resource.RLIMIT_DATA, int((2 * limits.memory + 2048) * MIB)),
            (resource.RLIMIT_FSIZE, int(disk) + 1),
            (resource.RLIMIT_NPROC, self._most_tasks),  # it counts all of the user's threads
        ]


@contextmanager
def _ours() -> Iterator[None]:
    try:
        yield
    except (EOFError, ConnectionError) as error:
        raise SandboxError("the supervisor has died") from error
    except OSError as error:
        raise SandboxError(str(error)) from error


def _environment(space: Workspace) -> dict[str, str]:
    return {
        "PATH": f"{space.python}/bin:/usr/local/bin:/usr/bin:/bin",
        "HOME": space.scratch,
        "TMPDIR": space.scratch,
        "PWD": space.work,
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONHASHSEED": "0",  # forks share one seed, so fresh starts get the same one
    }


def _greet(supervisor: "subprocess.Popen[bytes]", channel: socket.socket, setup: object) -> None:
    channel.settimeout(_START_PATIENCE)
    try:
        wire.send(channel, setup)
        wire.receive(channel)
    except (EOFError, ConnectionError) as error:
        said = supervisor.communicate()[1].decode(errors="replace").strip().splitlines()
        raise SandboxError(said[-1] if said else "the supervisor did not start") from error
    channel.settimeout(None)


def _dismiss(supervisor: "subprocess.Popen[bytes]", channel: socket.socket) -> None:
    """At the end of its input, the supervisor kills the running case and exits."""
    channel.settimeout(_STOP_PATIENCE)
    with suppress(OSError):
        channel.shutdown(socket.SHUT_WR)
        while channel.recv(4096):
            pass
        if supervisor.wait() == 0:
            return
    # It hangs or was killed, so what it started is ours to end.
    supervisor.kill()
    for group in {task.group for task in tasks(supervisor.pid)}:
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)


def _tasks_on_machine() -> int:
    try:
        with open("/proc/loadavg") as file:
            return int(file.read().split()[3].partition("/")[2])
    except (OSError, IndexError, ValueError):
        return _SPARE_TASKS
