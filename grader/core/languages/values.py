"""What a language is told about an entry, and what it answers."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from grader.core.languages.templates import Placeholders
from grader.core.sandbox.values import Command
from grader.model import Blob, Delivery, Limits

UNKNOWN_FOLDER = "$PWD"  # stands for a working directory that does not exist yet


class Unavailable(Exception):
    """This machine cannot judge the entry. The message says why."""


class Unsuited(Unavailable):
    """No machine could: the entry's language cannot be given the case."""


class Runtime(Struct, frozen=True):
    """An installed language: its program, and the files that the program needs."""

    program: str
    readable: tuple[str, ...] = ()
    placeholders: Placeholders = {}  # those that depend on how it is installed
    build_environment: Mapping[str, str] = {}  # by which a compiler finds its own parts

    def stamp(self) -> str:
        """Changes when the runtime is upgraded. Asking for its version would mean starting it."""
        status = Path(self.program).stat()
        return f"{self.program} {status.st_size} {status.st_mtime_ns} {self.placeholders or ''}"


class Setup(Struct, frozen=True, kw_only=True):
    """Where and how one entry runs."""

    runtime: Runtime
    script: str  # the name of its main file in the working directory
    sources: tuple[str, ...]  # that name, and those of its other files in the language
    files: tuple[str, ...] = ()  # the names of all of its files
    limits: Limits
    heap: float  # MiB, for a runtime that should be told when to collect its garbage
    delivery: Delivery
    cold: bool
    args: tuple[str, ...] = ()  # the case's; they are added to the end of the command
    drives: tuple[str, ...] = ()  # the letters of those that the case's Windows paths are on
    given: Mapping[str, Blob] = {}  # the case's files, by their names there
    own_clock: bool = False  # whether the case sets it
    text: str = ""  # all of its source files, in which to look for what it may do
    folder: str = UNKNOWN_FOLDER  # the working directory
    tmp: str = "$TMPDIR"
    prepared: str = ""  # the folder of its build's `Preparation`, if that has been made


class Preparation(Struct, frozen=True):
    """A command of the language's own, which fills a folder that builds may then read.

    It runs once on a machine, outside any sandbox, so it must hold nothing of an entry's.
    That folder is its working directory, and `{folder}` in its environment.
    """

    command: Command
    optional: bool = False  # only a shortcut, so that a build that fails is tried without it


class MissingPart(Struct, frozen=True):
    """Something that an entry uses, and that its platform has but this machine may not.

    `probe` is a program that fails if the part is missing. Without one, it is known to be.
    """

    message: str
    probe: str = ""
