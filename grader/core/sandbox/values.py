"""What goes into a sandbox, and what comes out."""

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct

from grader.model import Blob


class SandboxError(Exception):
    """The sandbox failed. That is never the program's fault."""


class CannotStart(SandboxError):
    """The sandbox works, but the command's program does not start in it."""


class NameClash(Exception):
    """One of a program's files or folders has a name that something else needs."""

    def __init__(self, name: str) -> None:
        super().__init__(f"its file or folder {name} is in the way of one of ours; rename it")


class Needs(Struct, frozen=True):
    """What a runtime asks of its box, beyond the system's own files."""

    readable: tuple[str, ...] = ()
    own_proc: bool = False  # /proc/self, which some runtimes read to find themselves
    watch_refusals: bool = False  # it may want /tmp, /dev/shm or a Unix socket
    windows_paths: bool = False  # that they work, where `cc` can build the library for it
    lean: bool = False  # it starts no other program, and so needs fewer of the system's files
    preload: tuple[str, ...] = ()  # modules to import once, for forked Python scripts
    package: str = ""  # the folder of a Python package, among `readable`, that scripts may import


class Command(Struct, frozen=True):
    """One run, and the files that its working directory starts with."""

    argv: tuple[str, ...]
    env: Mapping[str, str] = {}
    files: Mapping[str, str | bytes | Blob] = {}
    forked: bool = False  # argv is `python3 SCRIPT ...`, and runs in a fork of the supervisor
    executables: tuple[str, ...] = ()  # those of the files to make executable
    folders: tuple[str, ...] = ()
    links: Mapping[str, str] = {}  # each with its target, from the working directory
    given: tuple[str, ...] = ()  # those of the files that are the case's, and not the program's
    guarded: tuple[str, ...] = ()  # those of them that must not change, and nor must their links
    gather: bool = False  # whether to bring back all the files that it writes
    terminal: bool = False  # whether a dialogue is to be on a terminal, and not on pipes
    libraries: tuple[str, ...] = ()  # to load into each of its processes, in this order
    collect: str = ""  # a file to bring back, or with a final slash, a folder


class Exceeded(Enum):
    CPU = auto()
    IDLE = auto()  # it sat waiting, for input or for time to pass
    WALL = auto()  # it wanted to run, but the machine was too busy to let it finish
    MEMORY = auto()
    OUTPUT = auto()
    DISK = auto()
    PROCESSES = auto()


class Run(Struct, frozen=True, kw_only=True):
    """A finished command."""

    stdout: bytes
    stderr: bytes
    status: int  # negative for a signal
    seconds: float
    idled: float = 0  # the seconds for which it sat waiting
    memory: float  # MiB
    exceeded: Exceeded | None = None
    killed: bool = False  # by us, so that it did not get to its own end
    disturbed: str = ""  # a guarded file that was changed
    untouched: frozenset[str] = frozenset()  # the given files that were not
    written: Mapping[str, bytes] = {}
    collected: Mapping[str, bytes] = {}
    oversized: bool = False  # whether it asked for more memory, in one piece, than the machine has
    refused: str = ""  # something harmless that it asked for in vain, and why the sandbox lacks it
    machine_trouble: str = ""  # trouble on this machine that could have made it fail

    @property
    def ended_well(self) -> bool:
        return not (self.status or self.exceeded or self.disturbed)

    @property
    def is_narrow_miss(self) -> bool:
        """Whether it passed its time limit, but by so little that it got to its end."""
        return self.exceeded is Exceeded.CPU and not self.killed
