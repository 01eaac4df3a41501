"""Runs a script in a forked interpreter, the way `python script.py` would in a new one."""

import atexit
import builtins
import gc
import os
import sys
from _frozen_importlib_external import SourceFileLoader
from _weakref import ReferenceType

from . import fork_server

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

_FRAMES_BELOW = 2  # the bootstrap and `run`
_PLAIN = {list, tuple, dict, set, type(sys), type(lambda: None), type(len)}  # none has a finaliser


def run(argv: list[str]) -> None:
    """Returning, or raising SystemExit, hands over to the interpreter's own shutdown."""
    path = os.path.abspath(argv[0])
    loader, script, failure = SourceFileLoader("__main__", path), _Script(path, argv), None
    sys.argv = argv
    sys.orig_argv = [sys.orig_argv[0], *argv]
    folder = os.path.dirname(path)
    sys.setrecursionlimit(sys.getrecursionlimit() + _FRAMES_BELOW)
    _fit_streams()
    gc.freeze()  # none of these is an object of the script's
    sys.modules["__main__"] = type(sys)("__main__")
    scope = vars(sys.modules["__main__"])
    scope.update(__loader__=loader, __builtins__=builtins, __file__=path)
    try:
        if fork_server.CHANNEL in os.environ:
            fork_server.serve(script.fork)
        sys.path[0] = folder  # only now, since a fork server's compiler may import a module
        exec(script.code or compile(_read(path), path, "exec", dont_inherit=True), scope)
    except SystemExit as stop:
        if not (stop.code is None or (type(stop.code) is int and stop.code == 0)):
            raise
    except BaseException as error:
        failure = error
    if failure is not None:
        _die(failure)
    if _can_skip_shutdown():
        os._exit(0)


def rehearse() -> None:
    """Python sets many things up on first use, and a fork would have to do that each time."""
    exec(compile("print(sum([1][:1]) * '', end='', flush=True)", "", "exec"), {})
    _can_skip_shutdown()


class _Script:
    """For a fork server, which compiles a script only when it has changed."""

    def __init__(self, path: str, argv: list[str]) -> None:
        self.code: CodeType | None = None
        self._path, self._argv, self._source = path, tuple(argv), b""

    def fork(self, args: list[str]) -> int:
        source = _read(self._path)
        if source != self._source:
            self.code = compile(source, self._path, "exec", dont_inherit=True)
            self._source = source
        sys.argv[:] = sys.orig_argv[1:] = [*self._argv, *args]
        return os.fork()


def _fit_streams() -> None:
    """Open the streams anew on a dialogue's pipes. The old ones remember that they were files."""
    if os.path.isfile(0):
        return
    for number, (name, mode) in enumerate((("stdin", "r"), ("stdout", "w"))):
        old = getattr(sys, name)
        new = open(number, mode, -1, old.encoding, old.errors, "\n", closefd=False)  # noqa: SIM115
        for attribute in (name, f"__{name}__"):
            setattr(sys, attribute, new)
        getattr(sys, name).buffer.raw.name = f"<{name}>"


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def _die(error: BaseException) -> None:
    """Report an uncaught exception without the frame of `run`, and end as Python does."""
    error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
    _flush()
    sys.excepthook(type(error), error, error.__traceback__)
    if type(error) is KeyboardInterrupt:
        sys.excepthook = lambda *_: None
        raise error
    raise SystemExit(1)


def _flush() -> bool:
    try:
        for stream in (sys.stderr, sys.stdout, sys.__stderr__, sys.__stdout__):
            if stream is not None:
                stream.flush()
    except Exception:
        return False
    return True


def _can_skip_shutdown() -> bool:
    """Whether a full shutdown, which costs more than most scripts do, could go unnoticed.

    The supervisor froze its own objects, so the collector lists only the script's.
    """
    has_exit_hooks = atexit._ncallbacks()  # noqa: SLF001 (nothing public says so)
    loaded = sys.modules  # going through it would copy a page for each name
    if has_exit_hooks or "threading" in loaded or "ctypes" in loaded or "gc" in loaded:
        return False
    objects = gc.get_objects()
    kinds = set(map(type, objects))
    if kinds <= _PLAIN:
        return _flush()
    if any(issubclass(kind, type) for kind in kinds):
        kinds.update(each for each in objects if issubclass(type(each), type))
    if any("__del__" in vars(base) for kind in kinds for base in kind.__mro__):
        return False  # open files and unfinished generators are among these
    if any(issubclass(kind, ReferenceType) for kind in kinds):
        references = (each for each in objects if issubclass(type(each), ReferenceType))
        if any(each.__callback__ is not None for each in references):
            return False
    return _flush()
