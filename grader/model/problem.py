"""An event: its rules, its cases and its author's programs."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from grader.model.attempt import Program
from grader.model.blob import Blob, as_blob
from grader.model.points import total


class Limits(Struct, frozen=True):
    """What one case may use."""

    time: float = 2  # CPU seconds
    memory: float = 256  # MiB, as are the next two
    output: float = 8
    disk: float = 64
    processes: int = 32
    judge: float = 30  # seconds that a plugin's judge may think for at a stretch


class Delivery(Struct, frozen=True):
    """How a case's input reaches a program."""

    stdin: bool = True
    file: str | None = None
    variable: str | None = None


@dataclass(frozen=True, init=False)
class Case:
    """One input, with its answer unless the event's plugin judges. `group` may be empty.

    Plugins read `input` and `expect`, which decode the data each time that they are asked for.
    A generated case has the `seed` that it was drawn from.
    """

    name: str
    data: Blob
    answer: Blob | None
    group: str
    hidden: bool
    seed: str = field(compare=False, repr=False)

    def __init__(
        self,
        name: str,
        input: str | Blob,
        expect: str | Blob | None = None,
        group: str = "",
        hidden: bool = False,
        seed: str = "",
    ) -> None:
        answer = None if expect is None else as_blob(expect)
        vars(self).update(
            name=name, data=as_blob(input), answer=answer, group=group, hidden=hidden, seed=seed
        )

    @property
    def input(self) -> str:
        return self.data.text()

    @property
    def expect(self) -> str | None:
        return None if self.answer is None else self.answer.text()

    @cached_property
    def digest(self) -> bytes:
        """Changes with anything that a program or a judge could see of the case."""
        answer = self.answer and self.answer.digest
        described = ascii((self.name, self.data.digest, answer, self.group, self.hidden))
        return hashlib.blake2b(described.encode(), digest_size=16).digest()

    def with_data(self, data: Blob, answer: Blob | None) -> "Case":
        return Case(self.name, data, answer, self.group, self.hidden, self.seed)


class Batch(Struct, frozen=True):
    """An order for generated cases."""

    group: str
    count: int


class Mistake(Struct, frozen=True):
    """A known-wrong solution. A pack has no `program`, only the `signatures` of its failures."""

    name: str
    hint: str
    program: Program | None = None
    signatures: Mapping[str, str] = {}


class PluginCode(Struct, frozen=True):
    """An event's `plugin.py`, and every file in its folder that it could import, read or run."""

    file: Path
    files: Mapping[str, Blob]
    executables: frozenset[str] = frozenset()
    modified: Mapping[str, int] = {}  # each file's time, when it was read

    def is_unchanged(self) -> bool:
        """Whether its folder, from which the plugin reads, still holds what `files` does."""
        try:
            times = {name: (self.file.parent / name).stat().st_mtime_ns for name in self.modified}
        except OSError:
            return False
        return times == self.modified

    def copied_to(self, folder: Path) -> "PluginCode":
        """Write the files into an empty folder, and return the plugin as it stands there."""
        for name, data in self.files.items():
            data.save(folder / name, executable=name in self.executables)
        return PluginCode(folder / self.file.name, self.files, self.executables)


class Rules(Struct, frozen=True):
    """All of an event that can change a case's verdict."""

    delivery: Delivery = Delivery()
    compare: str = "lines"
    limits: Limits = Limits()
    plugin: PluginCode | None = None
    hooks: frozenset[str] = frozenset()  # those of the plugin that have a say in verdicts


class Event(Struct, frozen=True, kw_only=True):
    name: str
    folder: Path
    fixtures: Path
    title: str
    division: str | None
    number: int | None
    deadline: datetime | None
    points: Mapping[str, float]  # by group; a single number has the key ""
    rules: Rules
    cases: tuple[Case, ...]
    lines: Mapping[str, int]  # where each case stands in the fixtures
    data_files: Mapping[Blob, Path]  # the file beside the fixtures that some data came from
    batches: tuple[Batch, ...]
    references: tuple[Program, ...]
    mistakes: tuple[Mistake, ...]
    statements: Mapping[str, str]  # Markdown by language code; English is "en"
    withheld: tuple[str, ...]  # the groups whose hidden cases were taken out, as in a pack

    @property
    def worth(self) -> float:
        return total(self.points.values())

    def is_late(self, received: datetime | None) -> bool:
        """Whether an entry that came at this time missed the deadline."""
        if self.deadline is None or received is None:
            return False
        # Two times in one zone would be compared by the clock on the wall.
        return received.timestamp() > self.deadline.timestamp()
