"""What a language is. Most need only the attributes."""

import copy
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader.core.languages.errors import abridged, matches_of, with_place
from grader.core.languages.finding import find_toolchain
from grader.core.languages.templates import Placeholders, as_argument, filled_text, filled_words
from grader.core.languages.values import MissingPart, Preparation, Runtime, Setup
from grader.core.sandbox.values import Command, Needs
from grader.model import Limits
from grader.text import decode, plain_text

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_HEAP_SHARE = 7 / 8  # the rest is for the runtime's own needs, such as compiled code
_LEAST_HEAP, _LEAST_STACK, _MOST_STACK = 16, 4, 256  # MiB


class Language:
    """Subclass it, set the attributes, and override a method where they are not enough."""

    name: str
    """In lower case, as reports give it."""
    title: str = ""
    """As a sentence gives it, where that is not its `name`."""
    extensions: Sequence[str]
    """Each with its dot."""
    program: str
    """The interpreter or compiler, as found on PATH."""
    alternatives: Sequence[str] = ()
    """Other names to look for, where `program` is not on PATH."""
    runner: str = ""
    """A second program, which runs what the first has built. It is `{runner}` in a command."""
    readable: Sequence[str] = ()
    """Other paths that it reads, with wildcards. A relative one starts above `program`'s folder."""
    run: Sequence[str] = ("{program}", "{source}")
    """The command for each case."""
    build: Sequence[str] = ()
    """A compiler, or a syntax check for an entry that crashed. Failing it is `compile-error`."""
    product: str = ""
    """The executable file that `build` leaves for `run`, or with a final slash, a folder."""
    check_can_mislead: bool = False
    """Whether `build` can fail for a program that runs. It must then repeat the crash's error."""
    early_code: str = ""
    """A pattern for code that such a check runs, and that may then fail for want of its input."""
    blank: str = ""
    """A program that does nothing. It shows that the language works, and what starting costs."""
    environment: Mapping[str, str] = {}
    """Variables for both commands."""
    time_factor: float = 1
    """What an event's time limit is multiplied by."""
    comment: str = "#"
    """What starts a comment. A mistake's first comment is its hint."""
    entry_point: str = ""
    """A pattern for a source in which a program can start. It finds the main file of several."""
    signs: Sequence[str] = ()
    """Patterns for code that is plainly in it. They show a source that was sent as another's."""
    aliases: Sequence[str] = ()
    """Other names that a mail's subject may use."""
    install: str = ""
    """The command that installs `program`."""
    version_flag: str = "--version"
    """The argument that makes `program` print its version."""
    error: str | tuple[str, ...] = r"(?P<what>\S.*)"
    """A pattern for an error, with `what` and maybe `line` and `file`, or some to try in turn."""
    locator: Sequence[str] = ()
    """Arguments that make `program` print its own path, for when PATH holds only a shim."""
    missing_module: str = ""
    """A pattern for the error that an import of something beyond the standard library gives."""
    heap_error: str = ""
    """A pattern for the error that passing `Setup.heap` gives. It earns a run with more heap."""
    text_encoding: str = "utf-8"
    """The encoding of its input and output."""
    text_line_end: str = "\n"
    """What ends a line of its input and output."""
    knows_windows_paths: bool = False
    """Whether its runtime itself finds a case's files by Windows paths, in any letter case."""
    needs_no_terminal: bool = False
    """Whether it flushes by itself, and would echo on a terminal. It gets pipes in place of one."""
    imports_files: bool = True
    """Whether one file can load another. If not, an event's main file is added to the entry's."""
    binds_variables: bool = False
    """Whether `variable_binder` can succeed."""
    stays_warm: bool = False
    """Whether one process of its runtime can take many cases: see `warm_host`. It is not public."""
    fork_server: Path | None = None
    """A file that makes its runtime a fork server: see `warm_command`. It is not public."""
    fixed_attributes: Sequence[str] = ()
    """Those that a contest may not set, since the language would ignore them."""
    adjustments: Mapping[str, Any] = {}
    """The attributes that a contest has set."""

    @property
    def reads_plain_text(self) -> bool:
        return (self.text_encoding, self.text_line_end) == ("utf-8", "\n")

    def find_runtime(self) -> Runtime | None:
        """The language as it is installed here, or None."""
        names = (self.program, *self.alternatives)
        return find_toolchain(names, self.locator, self.runner, self.readable)

    def adjusted(self, attributes: Mapping[str, Any]) -> Language:
        """A copy with a contest's settings. Raises ValueError for one that it cannot honour."""
        for name in self.fixed_attributes:
            if name in attributes:
                raise ValueError(f"the {name} of {self.name} cannot be changed")
        changes = dict(attributes)
        changes["environment"] = {**self.environment, **attributes.get("environment", {})}
        if "program" in attributes:
            changes = {"alternatives": (), "install": ""} | changes
        language = copy.copy(self)
        vars(language).update(changes, adjustments=attributes)
        return language

    def limits(self, given: Limits) -> Limits:
        """An event's limits, as they hold in this language."""
        return replace(given, time=given.time * self.time_factor)

    def file_name(self, name: str, source: str) -> str:
        """The name that the compiler needs a source file to have."""
        return name

    def placeholders(self, setup: Setup) -> Placeholders:
        """What each name in braces stands for, in the commands and in `environment`."""
        # With half of the memory, most runtimes still tell endless recursion by its name.
        stack = min(max(setup.limits.memory / 2, _LEAST_STACK), _MOST_STACK)
        return {
            "program": setup.runtime.program,
            "source": as_argument(setup.script),
            "sources": tuple(map(as_argument, setup.sources)),
            "heap": str(int(max(setup.heap * _HEAP_SHARE, _LEAST_HEAP))),
            "stack": str(int(stack)),
            "folder": setup.folder,
            "tmp": setup.tmp,
            **setup.runtime.placeholders,
        }

    def decode_source(self, data: bytes) -> str:
        """A source file's text. Raises ValueError, with the cause, for a file that holds none."""
        try:
            return decode(data)
        except ValueError:
            # A comment in an encoding that we do not know troubles no compiler.
            return plain_text(data.decode(errors="surrogateescape"))

    def sandbox_needs(self, setup: Setup, source: str) -> Needs:
        """What the sandbox must show, for this entry's build and all of its cases."""
        return Needs(setup.runtime.readable, own_proc=True)

    def build_command(self, setup: Setup, source: str) -> Command | None:
        """The command that compiles the source, or that checks its syntax."""
        return self.filled_command(self.build, setup, source) if self.build else None

    def preparation(self, setup: Setup, source: str) -> Preparation | None:
        """Work that this build shares with others. Its results will be in `setup.prepared`."""
        return None

    def finish_build(self, setup: Setup, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        """The files that `run` gets, from the product's. A ValueError is a `compile-error`."""
        return files

    def run_command(self, setup: Setup, source: str) -> Command:
        """The command for one case."""
        return self.filled_command(self.run, setup, source)

    def filled_command(self, template: Sequence[str], setup: Setup, source: str) -> Command:
        """A command with its placeholders filled, its environment and its main file."""
        values = self.placeholders(setup)
        variables = {name: filled_text(text, values) for name, text in self.environment.items()}
        return Command(filled_words(template, values), variables, {setup.script: source})

    def warm_host(self, setup: Setup) -> Command:
        """The command that stays running, as `sandbox/warm.py` describes. It is not public."""
        raise NotImplementedError

    def warm_request(self, setup: Setup, args: Sequence[str]) -> Sequence[str] | None:
        """What to tell that host once a case's files are in place, or None to start cold."""
        return None

    def warm_command(self, setup: Setup, cold: Command, folder: str) -> Command | None:
        """A quicker way to start, which can only confirm a case. It is not public.

        With a `fork_server`, which then lies in `folder`, it is the command that loads that. Its
        files are those that it needs to start, and hold nothing of the entry's.
        """
        return None

    def line_end_for(self, text: str) -> str:
        """What ends a line of the input of a program with this source."""
        return self.text_line_end

    def describe_run(self, setup: Setup) -> Sequence[str]:
        """The command for one case, as `grade show` and `grade doctor` give it."""
        return self.run_command(setup, self.blank).argv

    def variable_binder(self, source: str, variable: str) -> Callable[[str], str] | None:
        """A function from a case's input to the source with that input in the variable.

        It is None if the source assigns nothing to the variable that could be replaced.
        """
        return None

    def decode_output(self, data: bytes) -> str:
        """A program's output, as a person at its console would see it."""
        return _COLOUR.sub("", data.decode(self.text_encoding, "surrogateescape"))

    def reports_error(self, errors: str) -> bool:
        """Whether stderr shows that a program crashed, although it ended with status 0."""
        return False

    def summarise_error(self, errors: str) -> str:
        """The error on stderr in one line, which starts with `line N: ` where that is known."""
        errors = abridged(self.clean_errors(errors))
        matches = matches_of(self.error, errors)
        if not matches:
            return errors.strip().rpartition("\n")[2]
        match = self.main_error(matches)
        found = match.groupdict()
        return with_place(found["what"] or match[0], found.get("file"), found.get("line"))

    def main_error(self, matches: list[re.Match[str]]) -> re.Match[str]:
        """Of the matches of `error`, the one that is the cause."""
        return matches[0]

    def clean_errors(self, errors: str) -> str:
        """The part of stderr that means something to the contestant."""
        return errors

    def hidden_cause(
        self, source: str, errors: str, runtime: Runtime, version: Callable[[], str]
    ) -> str:
        """The cause of an error whose own words hide it, or nothing. It is not public.

        `version` gives that of the runtime, and starts it to do so.
        """
        return ""

    def missing_part(self, source: str, errors: str) -> MissingPart | None:
        """What a failed program needed of its platform, for the jury to consider.

        An entry can print anything, so its stderr must never be the only evidence.
        """
        return None
