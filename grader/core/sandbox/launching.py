"""Starts a box's supervisor inside its sandbox, and dismisses it."""

import os
import signal
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from msgspec.structs import astuple

from grader.core.sandbox.base import Sandbox
from grader.core.sandbox.inside import wire
from grader.core.sandbox.tasks import in_session
from grader.core.sandbox.values import Needs, SandboxError
from grader.core.sandbox.workspace import Workspace
from grader.model import Limits

_BOOTSTRAP = """\
import sys
clean = set(sys.modules) - {'linecache'}  # which -c imports
sys.path[0] = sys.argv[1]
from _socket import socket
from inside import script, supervisor
kept = supervisor.Supervisor(socket(fileno=int(sys.argv[2])), clean)  # freeing it is slow in a fork
script.run(kept.serve())
"""
# The stack's limit must be in force when Python starts, for the scripts that are forked from it.
# The score has the kernel kill a case, and not the grader, if the machine runs out of memory.
_PRELUDE = 'ulimit -S -s "$0"; { echo 1000 >/proc/self/oom_score_adj; } 2>&-; exec "$@"'
_START_PATIENCE, _STOP_PATIENCE = 120, 10


class SupervisorLink(NamedTuple):
    session: int
    channel: socket.socket


@contextmanager
def start_supervisor(
    sandbox: Sandbox, space: Workspace, needs: Needs, limits: Limits
) -> Iterator[SupervisorLink]:
    with ExitStack() as stack:
        for package in filter(None, (space.supervisor, needs.package)):
            sandbox.keep_compiled(package)
        environment = _environment(sandbox, space, needs, limits)
        # Its streams are files, as a case's are, so that a forked script inherits the right kind.
        log = stack.enter_context(open(f"{space.root}/log", "w+b"))
        empty = stack.enter_context(open(space.decoy, "rb"))
        channel, theirs = socket.socketpair()
        stack.enter_context(channel)
        with theirs, ExitStack() as passing:
            launch = sandbox.launch(space, needs)
            for file in launch.files:
                passing.callback(os.close, file)
            filters = astuple(sandbox.filters(launch.policy))
            stack_kib = str(sandbox.ceilings.stack_limit(limits) >> 10)
            home = os.path.dirname(space.supervisor)
            # By its full path: if it could not start, PATH would lead on to some other Python.
            python = (space.interpreter, "-c", _BOOTSTRAP, home, str(theirs.fileno()))
            nice = ("nice", "-n", str(sandbox.niceness)) if sandbox.niceness else ()
            process = subprocess.Popen(
                ("/bin/sh", "-c", _PRELUDE, stack_kib, *nice, *launch.wrapper, *python),
                stdin=empty,
                stdout=log,
                stderr=log,
                cwd=space.work,
                env=environment,
                pass_fds=(theirs.fileno(), *launch.files),
                start_new_session=True,
            )
        stack.enter_context(process)
        stack.callback(_dismiss, process, channel)
        confinement = launch.module, launch.files, filters, needs.own_proc
        folders = (space.work, space.scratch, *launch.own_folders)
        setup = confinement, needs.preload, sandbox.ceilings.for_box(), folders
        try:
            _greet(channel, setup)
        except (EOFError, ConnectionError) as error:
            process.wait()
            log.seek(0)
            said = log.read().decode(errors="replace").strip().splitlines()
            raise SandboxError(said[-1] if said else "the supervisor did not start") from error
        yield SupervisorLink(process.pid, channel)


def _environment(
    sandbox: Sandbox, space: Workspace, needs: Needs, limits: Limits
) -> dict[str, str]:
    variables = {
        "PATH": f"{space.python}/bin:/usr/local/bin:/usr/bin:/bin",
        "HOME": space.scratch,
        "TMPDIR": space.scratch,
        # With the dot, a name that is joined on by a backslash still lies within the folder.
        "TEMP": f"{space.scratch}/.",
        "TMP": f"{space.scratch}/.",
        "PWD": space.work,
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "ONLINE_JUDGE": "1",
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONHASHSEED": "0",  # forks share one seed, so fresh starts get the same one
    }
    if needs.package:
        variables["PYTHONPATH"] = space.add_package(needs.package)
    if library := sandbox.ceilings.stack_library:
        space.add_library("stack", library)
        variables["GRADE_STACK"] = str(sandbox.ceilings.stack(limits))
    if needs.windows_paths and (library := sandbox.library("windows_paths")):
        space.add_library("windows_paths", library)
        variables["GRADE_WORK"] = space.work
    if space.libraries:
        variables["LD_PRELOAD"] = " ".join(space.libraries.values())
    return variables


def _greet(channel: socket.socket, setup: object) -> None:
    channel.settimeout(_START_PATIENCE)
    wire.send(channel, setup)
    wire.receive(channel)
    channel.settimeout(None)


def _dismiss(supervisor: subprocess.Popen[bytes], channel: socket.socket) -> None:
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
    for group in {task.group for task in in_session(supervisor.pid)}:
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
