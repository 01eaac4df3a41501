"""Runs `grade` in a fork of a process that has imported it, since imports are most of a short run.

From `main()` to the last exit handler, the fork does what `python -m grader` does.
"""

import atexit
import gc
import json
import os
import pkgutil
import signal
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

TIMEOUT = 600
_READ_AT_START = ("PYTHON", "LC_", "LANG", "TZ", "LD_")
_NOT_PRELOADED = {"__main__", "dask", "inside", "pdf_process", "pytest_plugin"}
_FIRST_ENV = dict(os.environ)
_idle = []  # a parent serves one run at a time, and a test may have threads


def can_fork(env):
    """Whether a new interpreter with this environment would start as the forks' parent did."""
    changed = {name for name, _ in env.items() ^ _FIRST_ENV.items()} - {"PYTHONPATH"}
    added = [module.name for module in pkgutil.iter_modules(_python_path(env))]
    return not (
        any(name.startswith(_READ_AT_START) for name in changed)
        or any(name == "sitecustomize" or find_spec(name) for name in added)
    )


def run(args, cwd, env, stdin):
    """Like `subprocess.run` with `capture_output`, in UTF-8."""
    try:
        parent = _idle.pop()
    except IndexError:
        parent = _start_parent()
    (its_in, our_in), (our_out, its_out), (our_err, its_err) = os.pipe(), os.pipe(), os.pipe()
    request = json.dumps([args, os.fspath(Path(cwd or ".").resolve()), env], default=os.fspath)
    socket.send_fds(parent, [request.encode()], [its_in, its_out, its_err])
    for end in (its_in, its_out, its_err):
        os.close(end)
    with ThreadPoolExecutor() as threads:
        threads.submit(_write, our_in, stdin)
        stdout, stderr = threads.map(_read, (our_out, our_err))
    status = int(parent.recv(16))
    _idle.append(parent)
    if status == -signal.SIGALRM:
        raise subprocess.TimeoutExpired(args, TIMEOUT, stdout, stderr)
    return subprocess.CompletedProcess(args, status, stdout, stderr)


def _python_path(env):
    return [folder for folder in os.fspath(env.get("PYTHONPATH", "")).split(os.pathsep) if folder]


def _write(end, text):
    with suppress(BrokenPipeError), os.fdopen(end, "w", encoding="utf-8") as pipe:
        pipe.write(text)


def _read(end):
    with os.fdopen(end, encoding="utf-8") as pipe:
        return pipe.read()


def _start_parent():
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        parent = subprocess.Popen(
            [sys.executable, "-P", __file__, str(theirs.fileno())],
            env=_FIRST_ENV | {"PYTHONPATH": ""},
            # Python sets its streams up by their kind, and a fork's are pipes.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
        )
    atexit.register(parent.communicate)
    atexit.register(ours.close)  # which runs first, and ends the parent
    return ours


def _preload(package):
    for module in pkgutil.iter_modules(package.__path__):
        if module.name not in _NOT_PRELOADED:
            # A module that is broken fails the tests that use it, and no others.
            with suppress(Exception):
                imported = import_module(f"{package.__name__}.{module.name}")
                if module.ispkg:
                    _preload(imported)


def _fork_on_request(channel):
    """Returns only in a fork, which is by then set up as the request says."""
    while True:
        request, streams, *_ = socket.recv_fds(channel, 1 << 20, 3)
        if not request:
            sys.exit()
        if not (pid := os.fork()):
            break
        for end in streams:
            os.close(end)
        channel.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    channel.close()
    for number, end in enumerate(streams):
        os.dup2(end, number)
        os.close(end)
    sys.argv[1:], cwd, env = json.loads(request)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:0] = [cwd, *_python_path(env)]
    tempfile.tempdir = None
    signal.alarm(TIMEOUT)


def _main():
    last = ExitStack()
    atexit.register(last.close)  # before the exit handlers of what is imported, so run after them
    _preload(import_module("grader"))
    gc.freeze()  # or each fork's collections would copy all of the parent's memory
    _fork_on_request(socket.socket(fileno=int(sys.argv[1])))
    try:
        import_module("grader.__main__")
    except SystemExit as ending:
        if isinstance(ending.code, int):
            last.callback(os._exit, ending.code)  # freeing a thousand modules takes a while
            last.callback(sys.stdout.flush)
            last.callback(sys.stderr.flush)
        raise


if __name__ == "__main__":
    _main()
