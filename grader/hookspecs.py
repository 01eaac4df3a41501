"""Every hook. A plugin marks plain functions with `@hookimpl`, and may leave out any argument."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

import pluggy

if TYPE_CHECKING:
    from contextlib import AbstractContextManager
    from pathlib import Path
    from random import Random

    import click

    from grader.checkers import Checker
    from grader.core.contest.event_folder import EventFolder
    from grader.executors import Executor, Order
    from grader.languages import Language
    from grader.model import Blob, Case, Contest, Event, Finding, Ranking, Report, Request
    from grader.sandboxes import Sandbox

hookspec = pluggy.HookspecMarker("grader")
hookimpl = pluggy.HookimplMarker("grader")

type Comparison = Callable[[str, str], None]
type Renderer = Callable[[Report], str | Mapping[str, str]]
type Connector = Callable[[str, Order], AbstractContextManager[Executor]]


class Reporter:
    """A report that has more to say than a plain function can. Only `render` is needed."""

    suffixes: Sequence[str] = ()  # the endings of `--output` that pick it, in lower case
    is_default = False
    folder_of = ""  # if it is a folder, what that holds, such as "web pages"
    shows_changes = False  # or else those of `--since` go to stderr
    for_spreadsheets = False  # so a file that is not ASCII gets a byte-order mark
    for_contestant = False  # its sender reads it: one entry an event is graded, and `check` has it
    fits_terminal = False  # it prints nothing, and must see the real stdout to measure it
    styles_in_words = ""

    def render(self, report: Report) -> str | Mapping[str, str]:
        """A text, or a folder as texts by relative path."""
        raise NotImplementedError

    def check(self, contest: Contest, request: Request) -> None:
        """Called before `grade events/` grades anything. Whatever it raises stops that."""

    def refusal(self, lines: Sequence[str], own_fault: bool) -> str | None:
        """The report to write when an error stops the grading. A contestant may read `lines`."""
        return None

    def notices(self, report: Report) -> Iterable[str]:
        """Lines for stderr, once `grade events/` has written the report."""
        return ()

    def styles(self) -> Mapping[str, Reporter]:
        """More reports, which are slow to list. It is called only for a name that is unknown."""
        return {}


class Dialogue(Protocol):
    """A running entry, as an interactive judge sees it."""

    def send(self, line: str) -> None:
        """Write a line to the entry's stdin."""

    def receive(self) -> str:
        """The entry's next line that is not blank. If none comes, the case fails there."""

    def wait(self) -> str:
        """All that the entry prints until it next waits for input or ends, a prompt included."""

    def finish(self) -> str:
        """Close the entry's stdin, wait for it to end, and return the output not yet received."""


class Format(ABC):
    """A way to lay an event out in a folder. A folder that holds one of its `marks` is in it."""

    marks: tuple[str, ...]
    trusted = False  # whether the folder's own `plugin.py` may run, outside any sandbox

    @abstractmethod
    def read(self, folder: EventFolder) -> Event:
        """Raises GradeError, with the file at fault, for a folder that cannot be read."""

    def pack(self, event: Event) -> Mapping[str, Blob] | None:
        """An event that holds nothing secret, as files by their paths in the contest.

        With None, it goes into the pack in the grader's own format.
        """
        return None

    def variants(self, languages: Mapping[str, Language]) -> Mapping[str, Language]:
        """Languages that only its events use, given the contest's, by names that start with `:`.

        No extension leads to one, and no list shows it. An event names it in `Admission.runs_as`.
        """
        return {}

    def advice(self, languages: Mapping[str, Language]) -> Iterable[Finding]:
        """What `grade doctor` is to say of those variants on this machine."""
        return ()


class CommandHooks:
    """For both kinds of plugin."""

    @hookspec
    def grader_commands(self) -> Iterable[click.Command]:
        """Subcommands for `grade`. None may take a built-in command's name."""
        raise NotImplementedError


class EventHooks(CommandHooks):
    """For an event's `plugin.py`. They are called for that event only.

    The two that judge are called in other processes, several at a time, each with its own copy of
    the plugin.
    """

    @hookspec(firstresult=True)
    def grader_generate(self, rng: Random, group: str) -> str | Mapping[str, object]:
        """A legal input for a case in `group`, drawn from `rng` and from nothing else.

        In place of a text, it may be a mapping with a case's keys, such as `args` and `files`.
        Shrinking steers `rng` towards low numbers, so let low numbers mean simple inputs.
        """
        raise NotImplementedError

    @hookspec
    def grader_validate(self, text: str, group: str) -> None:
        """Raise ValueError if `text` is not a legal input in `group`. Called for every case."""

    @hookspec(firstresult=True)
    def grader_judge(
        self,
        case: Case,
        output: str,
        rerun: Callable[[], str],
        files: Mapping[str, bytes],
        source: str,
    ) -> float | None:
        """Judge the output of an entry that ended normally.

        Return True to accept it, or a score from 0 to 1. Raise WrongAnswer to reject it, or return
        None to compare it with the case's answers. `rerun()` runs the entry on the case again and
        returns that output. `files` are those that it wrote, and `source` is its main file's text.

        Under the objective `min` or `max`, return the output's raw value, which accepts it.
        """

    @hookspec(firstresult=True)
    def grader_interact(self, case: Case, dialogue: Dialogue) -> float | None:
        """Feed the case to a running entry, and judge its replies as they come.

        Return True or a score, or raise WrongAnswer. Return None, without using `dialogue`,
        for a case that is not interactive.
        """


class PackageHooks(CommandHooks):
    """For a module named by an entry point in the group `grader`. Each is called once."""

    @hookspec
    def grader_events(self) -> Iterable[Path]:
        """Event folders that join every contest, unless it has its own of the same name."""
        raise NotImplementedError

    @hookspec
    def grader_languages(self) -> Iterable[Language]:
        """Languages that entries may be written in."""
        raise NotImplementedError

    @hookspec
    def grader_comparisons(self) -> Mapping[str, Comparison]:
        """Values for `compare:`. Each takes (expected, output) and may raise WrongAnswer."""
        raise NotImplementedError

    @hookspec
    def grader_reports(self) -> Mapping[str, Renderer | Reporter]:
        """Values for `--format`. Each returns a text, or a folder as texts by relative path."""
        raise NotImplementedError

    @hookspec
    def grader_formats(self) -> Mapping[str, Format]:
        """Ways to lay an event out. Each folder in `events/` is read by the one that it fits."""
        raise NotImplementedError

    @hookspec
    def grader_rankings(self) -> Mapping[str, Ranking]:
        """Values for `ranking:` in `contest.yaml`. It is called when a contest is read."""
        raise NotImplementedError

    @hookspec
    def grader_checkers(self) -> Mapping[str, type[Checker]]:
        """Ways to run and judge a case, which a format or an event's `checker:` may name."""
        raise NotImplementedError

    @hookspec
    def grader_sandboxes(self) -> Mapping[str, type[Sandbox]]:
        """Values for `--sandbox`. One that claims to confine is tested before each use."""
        raise NotImplementedError

    @hookspec
    def grader_executors(self) -> Mapping[str, Connector]:
        """Ways to run `--scheduler ADDRESS`, by its scheme. The one for "" takes all the rest."""
        raise NotImplementedError
