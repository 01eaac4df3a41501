"""Programs, what building one leaves, and who sent it when."""

from collections.abc import Collection, Mapping
from datetime import datetime
from enum import StrEnum
from pathlib import PurePath

from msgspec import Struct

from grader.model.blob import Blob, as_blob
from grader.model.stamps import without_stamp


class Program(Struct, frozen=True):
    """A set of source files, by name, of which `main` is the one that runs.

    `file` is its path as reports give it. One that is not text has a `defect`, and cannot run.
    `sha256` is that of the file or zip as it lay on disk, or of a list of a folder's digests.
    """

    file: str
    language: str
    files: Mapping[str, Blob]
    main: str
    defect: str = ""
    own: str = ""  # its author's main file, where `main` is the event's
    sha256: str | None = None
    other_sources: tuple[str, ...] = ()  # as its author named them, with headers and modules
    runs_as: str = ""  # the variant of its language that one of the jury's programs asks for

    @classmethod
    def of_source(cls, file: str, language: str, source: str, defect: str = "") -> Program:
        """A program of one file."""
        name = without_stamp(PurePath(file).name)
        return cls(file, language, {name: as_blob(source)}, name, defect)

    @property
    def source(self) -> str:
        """The text of its main file."""
        return self.files[self.main].text()

    @property
    def own_source(self) -> str:
        """The text of the main file that its author wrote."""
        return self.files[self.own or self.main].text()

    def listings(self) -> dict[str, str]:
        """The text of each source file as it was handed in, the main one first, by its title."""
        name = PurePath(self.file).name
        if without_stamp(name) == self.main:
            return {name: self.source}
        sources = (self.main, *self.other_sources)
        return {f"{name}/{source}": self.files[source].text() for source in sources}

    def whole_text(self, extensions: Collection[str]) -> str:
        """All of its source files as one text, in which to look for what it may do."""
        others = (name for name in self.files if name.lower().endswith(tuple(extensions)))
        return "\n".join(self.files[name].text() for name in dict.fromkeys([self.main, *others]))


class Artifact(Struct, frozen=True):
    """The executable files that a build left, by name."""

    files: Mapping[str, Blob] = {}


class Uncounted(StrEnum):
    """Why an attempt is judged, and changes no standing."""

    PRACTICE = "practice"
    UPSOLVING = "upsolving"
    IGNORED = "ignored"  # by a ruling
    DISQUALIFIED = "disqualified"


NOTHING_AT_STAKE = (Uncounted.PRACTICE, Uncounted.UPSOLVING)


class Attempt(Struct, frozen=True):
    """A program that is to be judged for an event. An author's own has no contestant.

    With a `time_problem`, which says why nobody can tell when it came, it is left undecided.
    With `lateness`, which says when it came and when it was due, it is not run.
    """

    contestant: str | None
    event: str
    program: Program
    received: datetime | None = None
    time_problem: str = ""
    lateness: str = ""
    uncounted: Uncounted | None = None
