"""Starts one process per request, and kills all that is left of it afterwards.

A request is (argv, env, rlimits, forked, resident) with three open files. The reply is
(status, CPU seconds, peak bytes, processes left over), or a text if the start failed. Anything
that arrives while a case runs stops it, and so does the harness's death.
"""

import gc
import os
import resource
import select
import signal
import sys
from _socket import socket

from . import wire
from .confine import Confinement

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_ETXTBSY, _BUSY_TRIES = 26, 90

Ending = tuple[int, resource.struct_rusage]


class Supervisor:
    def __init__(self, channel: socket, clean_modules: set[str]) -> None:
        self._channel = channel
        (ruleset, seccomp, own_proc, preload), _ = wire.receive(channel)
        self._confinement = Confinement(ruleset, seccomp, own_proc)
        self._residents = False
        self._woken, alarm = os.pipe()
        self._own_files = [self._woken, alarm, *([ruleset] if ruleset >= 0 else [])]
        os.set_blocking(alarm, False)
        signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # as process 1, only handled signals reach us
        signal.pthread_sigmask(signal.SIG_SETMASK, [])
        self._poll = select.poll()
        for file in (self._woken, channel.fileno()):
            self._poll.register(file, select.POLLIN)
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_NOFILE, 1024)
        os.umask(0o022)
        os.nice(5)  # a storm of processes must not starve the harness that polls them

        # A forked script finds the modules of a fresh interpreter, and those it imports anyway.
        self._own_modules = [sys.modules.pop(name) for name in set(sys.modules) - clean_modules]
        for name in preload:
            __import__(name)
        compile("", "", "exec")  # the compiler sets itself up on first use
        gc.freeze()

    def serve(self) -> str:
        """Returns only in a forked case, with the Python script that it is to run."""
        wire.send(self._channel, "ready")
        try:
            while True:
                request, files = wire.receive(self._channel)
                if request is None:  # an order to stop, which came after the case had ended
                    continue
                argv, env, rlimits, forked, resident = request
                heard, complain = os.pipe()
                pid = os.fork()
                if pid == 0:
                    os.close(heard)
                    self._become(argv, env, rlimits, forked, files, complain)
                    return str(argv[1])
                for file in (*files, complain):
                    os.close(file)
                self._residents |= resident
                reply = self._oversee(pid, resident, heard)
                os.close(heard)
                wire.send(self._channel, reply)
        except (EOFError, ConnectionError):
            os._exit(0)

    def _become(
        self,
        argv: tuple[str, ...],
        env: dict[str, str],
        rlimits: list[tuple[int, int]],
        forked: bool,
        files: list[int],
        complain: int,
    ) -> None:
        try:
            os.setpgid(0, 0)
            signal.set_wakeup_fd(-1)
            for number, file in enumerate(files):
                os.dup2(file, number)
            for kind, most in rlimits:
                _limit(kind, most)
            self._confinement.enter()
            self._channel.close()
            for file in (*files, *self._own_files):
                os.close(file)
            if forked:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                signal.signal(signal.SIGINT, signal.default_int_handler)
                os.close(complain)
                return
            for ignored in (signal.SIGPIPE, signal.SIGXFSZ):  # by Python, and exec would keep that
                signal.signal(ignored, signal.SIG_DFL)
            _execute(argv, {**os.environ, **env})
        except BaseException as error:
            os.write(complain, f"cannot start {argv[0]}: {error}".encode(errors="replace"))
            os._exit(127)

    def _oversee(self, pid: int, resident: bool, heard: int) -> object:
        # This ends when the child runs its program, by when it leads its own process group.
        complaint = os.read(heard, 4096).decode(errors="replace")
        ended: dict[int, Ending] = {}
        while pid not in ended:
            if any(file != self._woken for file, _ in self._poll.poll()):
                _kill(-pid)
                _kill(pid)
                ended |= _reap(pid, 0)
            else:
                os.read(self._woken, 4096)
                ended |= _reap(-pid if self._residents else -1, os.WNOHANG)
        left: dict[int, Ending] = {}
        if not resident:
            # In a sandbox nothing can leave the group, so this one signal reaches it all.
            _kill(-pid)
            left = _reap(-pid, 0)
        while not self._residents and (strays := _children()):
            for stray in strays:
                _kill(stray)
                left |= _reap(stray, 0)
        usages = [usage for _, usage in (ended | left).values()]
        return complaint or (
            ended[pid][0],
            sum(usage.ru_utime + usage.ru_stime for usage in usages),
            max(usage.ru_maxrss for usage in usages) * _RSS_UNIT,
            sum(status == -signal.SIGKILL for status, _ in left.values()),
        )


def _execute(argv: tuple[str, ...], env: dict[str, str]) -> None:
    # While the harness wrote a compiled program, another of its threads may have forked. That
    # child holds the file open until it execs.
    for patience in reversed(range(_BUSY_TRIES)):
        try:
            os.execvpe(argv[0], argv, env)
        except OSError as error:
            if error.errno != _ETXTBSY or not patience:
                raise
            select.select([], [], [], 0.01)


def _limit(kind: int, most: int) -> None:
    _, ceiling = resource.getrlimit(kind)
    most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
    try:
        resource.setrlimit(kind, (most, most))
    except (ValueError, OSError):
        if sys.platform == "linux":  # macOS refuses some limits, and gets the rest
            raise


def _kill(target: int) -> None:
    try:  # noqa: SIM105 (contextlib is one more import)
        os.kill(target, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass


def _reap(target: int, flags: int) -> dict[int, Ending]:
    ended = {}
    try:
        while (found := os.wait4(target, flags))[0]:
            ended[found[0]] = os.waitstatus_to_exitcode(found[1]), found[2]
    except ChildProcessError:
        pass
    return ended


def _children() -> list[int]:
    """Orphans that left the case's process group, as they can where there is no sandbox."""
    try:
        os.wait4(-1, os.WNOHANG)  # the quick way to learn that there are none
        with open(f"/proc/self/task/{os.getpid()}/children", "rb") as listing:
            return [int(pid) for pid in listing.read().split()]
    except OSError:
        return []
