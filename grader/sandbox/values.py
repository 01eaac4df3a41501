"""What goes into a sandbox, and what comes out."""

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct


class SandboxError(Exception):
    """The sandbox failed. That is never the program's fault."""


class Cancelled(BaseException):
    """The user stopped the grading. Like KeyboardInterrupt, it passes through plugins."""


class Needs(Struct, frozen=True):
    """What a runtime asks of its box, beyond the system's own files."""

    readable: tuple[str, ...] = ()
    own_proc: bool = False  # /proc/self, which some runtimes read to find themselves
    services: bool = False  # Unix sockets, and processes and files that outlast a case
    preload: tuple[str, ...] = ()  # modules to import once, for forked Python scripts


class Filters(Struct, frozen=True):
    """Compiled seccomp filters. Loading one is slow, so the supervisor takes all that it can."""

    box: bytes = b""
    case: bytes = b""


class Command(Struct, frozen=True):
    """One run, and the working directory that it starts with.

    With `forked`, argv is `python3 SCRIPT` and runs in a fork of the supervisor. `guarded` gives
    the names of one of the `files`, its own first: the run reports whether any was disturbed.
    """

    argv: tuple[str, ...]
    env: Mapping[str, str] = {}
    files: Mapping[str, bytes] = {}
    forked: bool = False
    executable: str = ""  # the one of the files to make executable
    guarded: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # other names for the working directory, within itself
    collect: str = ""  # a file to bring back


class Exceeded(Enum):
    CPU = auto()
    IDLE = auto()  # it sat waiting, for input or for time to pass
    WALL = auto()  # it wanted to run, but the machine was too busy to let it finish
    MEMORY = auto()
    OUTPUT = auto()
    DISK = auto()
    PROCESSES = auto()


class Run(Struct, frozen=True):
    """A finished command. `status` is negative for a signal, and `memory` is in MiB."""

    stdout: bytes
    stderr: bytes
    status: int
    seconds: float
    memory: float
    exceeded: Exceeded | None
    disturbed: bool
    collected: bytes | None
