"""Starts one process per request, and kills all that is left of it afterwards.

A request comes in two messages. The first has the seconds of CPU that the case may get, with its
three streams, and for a fork server a socket. The second is (how, argv, env, rlimits), and only the
case's own process reads it: the next entry may be a fork of ours, and could search our memory.

The reply has the fields of `process.Ending`, or is a text if the start failed. Anything that
arrives while a case runs stops it, and so does the grader's death.
"""

import gc
import os
import resource
import select
import sys
from _socket import socket, socketpair
from errno import EAGAIN, EMFILE, ENFILE, ENOMEM, ETXTBSY

from . import fork_server, script, wire
from .calls import Calls
from .confine import Confinement
from .reaping import Endings, can_list_children, end_strays, kill, most_cpu_seconds, reap
from .wire import EXECUTE, RUN_SCRIPT

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # the module around it imports enum, which takes 4 ms

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_BUSY_TRIES = 90
_MACHINES_ERRORS = (ETXTBSY, EAGAIN, ENOMEM, EMFILE, ENFILE)

_IGNORED = (signal.SIGPIPE, signal.SIGXFSZ)  # by Python, and exec would keep that


class Supervisor:
    def __init__(self, channel: socket, clean_modules: set[str]) -> None:
        self._channel = channel
        (confinement, preload, rlimits, folders), _ = wire.receive(channel)
        os.nice(5)  # a storm of processes must not starve the grader that polls them
        self._confinement = Confinement(*confinement)
        self._folders = tuple(f"{folder}/" for folder in folders)
        self._environment = dict(os.environb)
        self._finds_strays = can_list_children(os.getpid())
        self._woken, alarm = os.pipe()
        self._own_files = [self._woken, alarm, *self._confinement.files]
        _reset_signals()
        os.set_blocking(alarm, False)
        signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._poll = select.poll()
        for file in (self._woken, channel.fileno()):
            self._poll.register(file, select.POLLIN)
        _set_limits(rlimits)
        os.umask(0o022)

        # A forked script finds the modules of a fresh interpreter, and those it imports anyway.
        self._own_modules = [sys.modules.pop(name) for name in set(sys.modules) - clean_modules]
        for name in preload:
            __import__(name)
        gc.freeze()
        script.rehearse()
        gc.freeze()

    def serve(self) -> list[str]:
        """Returns only in a forked case, with the Python script to run and its arguments."""
        wire.send(self._channel, "ready")
        try:
            while True:
                seconds, files = wire.receive(self._channel)
                if seconds is None:  # an order to stop, which came after the case had ended
                    continue
                ours, theirs = socketpair()
                pid = os.fork()
                if pid == 0:
                    ours.close()
                    return self._become(files, theirs)
                theirs.close()
                for file in files:
                    os.close(file)
                wire.send(self._channel, self._oversee(pid, seconds, ours))
        except EOFError, ConnectionError:
            os._exit(0)

    def _become(self, files: list[int], parent: socket) -> list[str]:
        argv = ("it",)
        try:
            (how, argv, env, rlimits), _ = wire.receive(self._channel)
            self._confine(files[:3], rlimits, parent)
            for server in files[3:]:
                self._confinement.adopt_orphans()
                os.environ[fork_server.CHANNEL] = str(server)
                if how == EXECUTE:
                    env[fork_server.CHANNEL.encode()] = b"%d" % server
            if how == RUN_SCRIPT:
                if env:
                    os.environb.update(env)
                signal.signal(signal.SIGINT, signal.default_int_handler)
                parent.close()
                return list(argv[1:])
            variables = self._environment | env
            path = _located(argv[0], os.fsdecode(variables[b"PATH"]))
            for ignored in _IGNORED:
                signal.signal(ignored, signal.SIG_DFL)
            if how == EXECUTE:
                _execute(path, argv, variables)
            parent.close()
            fork_server.serve(
                lambda args: os.posix_spawn(path, [*argv, *args], variables, setpgroup=0)
            )
        except BaseException as error:
            if parent.fileno() >= 0:  # a server that fails later only ends
                wire.send(parent, f"cannot start {argv[0]}: {error}")
        os._exit(127)

    def _confine(self, streams: list[int], rlimits: list[tuple[int, int]], parent: socket) -> None:
        os.setpgid(0, 0)
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for number, file in enumerate(streams):
            os.dup2(file, number)
        _set_limits(rlimits)
        # A watched case may start process groups, so we must be able to tell them from others.
        listener = self._confinement.enter(watched=self._finds_strays)
        if listener is not None:
            wire.send_file(parent, listener)
            os.close(listener)
        self._channel.close()
        for file in (*streams, *self._own_files):
            os.close(file)

    def _oversee(self, pid: int, seconds: float, child: socket) -> object:
        complaint, calls = self._hear_start(child)
        ended = self._await(pid, seconds, calls)
        kill(-pid)
        left = reap(-pid) | end_strays()
        if calls:
            os.close(calls.listener)
        usages = [usage for _, usage in (ended | left).values()]
        return complaint or (
            ended[pid][0],
            sum(usage.ru_utime + usage.ru_stime for usage in usages),
            max(usage.ru_maxrss for usage in usages) * _RSS_UNIT,
            sum(status == -signal.SIGKILL for status, _ in left.values()),
            calls is not None and calls.oversized,
            calls.refused if calls else "",
            calls is not None and calls.has_read_memory,
        )

    def _hear_start(self, child: socket) -> tuple[str, Calls | None]:
        """Wait until the child runs its program, by when it leads its own process group."""
        complaint, calls = "", None
        hangup = select.poll()  # waking for each message would cost a switch of process
        hangup.register(child, 0)
        hangup.poll()
        try:
            while True:
                complaint, files = wire.receive(child)
                if files and (kernel := self._confinement.kernel):
                    calls = Calls(kernel, files[0], self._confinement.numbers, self._folders)
        except EOFError:
            child.close()
        return complaint, calls

    def _await(self, pid: int, seconds: float, calls: Calls | None) -> Endings:
        """Serve the case until its first process ends, or the grader has it killed.

        Should the grader be suspended, it and its children still get only about `seconds` each.
        """
        ended: Endings = {}
        if calls:
            self._poll.register(calls.listener, select.POLLIN)
        while pid not in ended:
            ready = dict(self._poll.poll(1000))
            if self._channel.fileno() in ready or (not ready and most_cpu_seconds(pid) > seconds):
                kill(-pid)
                kill(pid)
                ended |= reap(pid)
            elif calls and ready.get(calls.listener, 0) & select.POLLIN:
                calls.answer_next()
            elif calls and calls.listener in ready:  # nobody is left to make a call
                ended |= reap(pid)
            if self._woken in ready:
                os.read(self._woken, 4096)
                ended |= reap(-1, os.WNOHANG)
        if calls:
            self._poll.unregister(calls.listener)
        return ended


def _reset_signals() -> None:
    """Undo what the grader's shell ignored or blocked, as under nohup."""
    # Python ignores the first two itself. As process 1, only handled signals reach us.
    kept = (*_IGNORED, signal.SIGKILL, signal.SIGSTOP)
    for number in signal.valid_signals():
        if number not in kept:
            signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


def _located(name: str, folders: str) -> str:
    if "/" in name:
        return name
    places = [f"{folder}/{name}" for folder in folders.split(":")]
    return next((place for place in places if os.access(place, os.X_OK)), places[0])


def _execute(path: str, argv: tuple[str, ...], variables: dict[bytes, bytes]) -> None:
    # While the grader wrote a compiled program, another of its threads may have forked. That
    # child holds the file open until it execs.
    for patience in reversed(range(_BUSY_TRIES)):
        try:
            os.execve(path, argv, variables)
        except OSError as error:
            # What a build has made may be no program, and that is a crash, as it is in a shell.
            if path.startswith("./") and error.errno not in _MACHINES_ERRORS:
                os.write(2, f"the build did not make a program: {error.strerror}\n".encode())
                os._exit(126)
            if error.errno != ETXTBSY or not patience:
                raise
            select.select([], [], [], 0.01)


def _set_limits(rlimits: list[tuple[int, int]]) -> None:
    for kind, most in rlimits:
        try:
            resource.setrlimit(kind, (most, most))
        except ValueError, OSError:
            if sys.platform == "linux":  # macOS refuses some limits, and gets the rest
                raise
