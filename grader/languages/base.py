"""What a language is. Most need only the attributes."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence

from msgspec import Struct

from grader.languages.binding import Arrays
from grader.model import Delivery, Limits, Verdict
from grader.sandbox.box import Box
from grader.sandbox.paths import installation
from grader.sandbox.values import Command, Needs

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_OUT_OF_MEMORY = re.compile(
    r"^MemoryError|[Oo]ut of memory|OutOfMemoryException|bad_alloc|[Cc]annot allocate", re.MULTILINE
)


class Unavailable(Exception):
    """This machine cannot judge the entry. The message says why."""


class Runtime(Struct, frozen=True):
    """An installed language: its program, and the files that the program needs."""

    program: str
    readable: tuple[str, ...] = ()

    def stamp(self) -> str:
        """Changes when the runtime is upgraded. Asking for its version would mean starting it."""
        status = os.stat(self.program)  # noqa: PTH116
        return f"{self.program} {status.st_size} {status.st_mtime_ns}"


class Setup(Struct, frozen=True):
    """Where one entry runs. `script` is its file's name in the working directory."""

    runtime: Runtime
    script: str
    limits: Limits
    delivery: Delivery
    cold: bool
    state: str = ""  # a folder that outlasts the cases, for a language with services


class Fault(Struct, frozen=True):
    verdict: Verdict
    message: str


class Language:
    """Subclass it and set the attributes. The methods that start with `_` may change."""

    name: str
    """In lower case, as reports give it."""
    extensions: Sequence[str]
    """Each with its dot."""
    program: str
    """The interpreter or compiler, as found on PATH."""
    run: Sequence[str] = ("{program}", "{source}")
    """The command for each case."""
    build: Sequence[str] = ()
    """A compiler, or a syntax check for an entry that crashed. Failing it is `compile-error`."""
    product: str = ""
    """The executable file that `build` leaves for `run`, if it leaves one."""
    blank: str = ""
    """A program that does nothing. It shows that the language works, and what starting costs."""
    environment: Mapping[str, str] = {}
    """Variables for both commands."""
    comment: str = "#"
    """What starts a comment. A mistake's first comment is its hint."""
    aliases: Sequence[str] = ()
    """Other names that a mail's subject may use."""
    install: str = ""
    """The command that installs `program`."""
    error: str = r"(?P<what>\S.*)"
    """A pattern for an error on stderr, with the group `what` and maybe `line`."""

    _arrays: Arrays | None = None
    _services = False  # whether its box must host a server

    def _locate(self) -> Runtime | None:
        found = shutil.which(self.program)
        return Runtime(os.path.realpath(found), installation(found)) if found else None

    def _needs(self, setup: Setup, source: str) -> Needs:
        return Needs(setup.runtime.readable, own_proc=True)

    def _open(self, setup: Setup, box: Box) -> None:
        """Called once for an entry, before anything of the entry's runs."""

    def _build(self, setup: Setup, source: str) -> Command | None:
        if not self.build:
            return None
        files = {setup.script: source.encode()}
        return Command(_fill(self.build, setup), self.environment, files, collect=self.product)

    def _command(self, setup: Setup, source: str) -> Command:
        return Command(_fill(self.run, setup), self.environment, {setup.script: source.encode()})

    def _encode(self, text: str) -> bytes:
        """A case's input, as the program expects it."""
        return text.encode()

    def _decode(self, data: bytes) -> str:
        """A program's output, as a person at its console would see it."""
        return _COLOUR.sub("", data.decode("utf-8", "surrogateescape"))

    def _diagnose(self, errors: str, status: int) -> Fault | None:
        """Why a run failed, going by its stderr. With status 0, it gave a wrong answer."""
        if status == 0:
            return None
        if _OUT_OF_MEMORY.search(errors):
            return Fault(Verdict.MEMORY_LIMIT, "it ran out of memory")
        return Fault(Verdict.RUNTIME_ERROR, self._summarise(errors))

    def _shown(self, errors: str) -> str:
        """The part of stderr that means something to the contestant."""
        return errors

    def _summarise(self, errors: str) -> str:
        """The error in one line. It goes into public reports, so it should not quote the source."""
        matches = list(re.finditer(self.error, errors, re.MULTILINE))
        if not matches:
            return errors.strip().rpartition("\n")[2]
        match = self._main_error(matches)
        line = match.groupdict().get("line")
        return f"line {line}: {match['what']}" if line else match["what"]

    def _main_error(self, matches: list[re.Match[str]]) -> re.Match[str]:
        return matches[0]


def _fill(template: Sequence[str], setup: Setup) -> tuple[str, ...]:
    return tuple(
        word.replace("{program}", setup.runtime.program).replace("{source}", setup.script)
        for word in template
    )
