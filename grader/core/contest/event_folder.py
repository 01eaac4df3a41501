"""Hands an event's folder to its format."""

import os
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.core.contest.event_faults import check_types, fault_of
from grader.core.contest.layout import event_name
from grader.core.contest.locating import Locator
from grader.core.contest.surroundings import place_fault
from grader.core.entries.programs import read_entry
from grader.core.loading import Plugins, blamed_on
from grader.errors import GradeError
from grader.files.data import package_data, read_data
from grader.files.reading import blamed_on_file, listing, shown
from grader.model import Blob, Event, Program


class EventFolder(Struct, frozen=True):
    """An event's folder, for a format to read. Slips that stop nobody go into `notices`.

    Somebody else may have made it, so its methods refuse a link that leads out of it.
    """

    path: Path
    name: str
    root: Path  # the contest's folder
    plugins: Plugins
    notices: list[str]
    named: Path | None = None  # the folder that the user named, within which events may share code
    publishes_judge: bool = False  # whether a pack is to hold the programs that judge it

    def text(self, path: Path | str) -> Blob:
        """A file's text as UTF-8 with plain line ends, however it was saved."""
        return read_data(self._inside(path), trim=False)

    def file(self, path: Path | str) -> Blob:
        """A file's bytes, which stay on disk until they are needed."""
        return package_data(self._inside(path))

    def files(self, folder: Path | str) -> dict[str, Blob]:
        """Those directly in a folder, by name. A folder that is missing has none."""
        paths = filter(Path.is_file, listing(self._inside(folder)))
        return {path.name: self.file(path) for path in paths}

    def program(self, path: Path | str) -> Program:
        """A source file, or a folder or a zip of several."""
        path = self._inside(path)
        with blamed_on_file(path):
            return read_entry(path, self.root, self.plugins, [event_name(self.path)], follow=False)

    def is_source(self, path: Path | str) -> bool:
        """Whether its name is that of a file in one of the contest's languages."""
        return Path(path).suffix.lower() in self.plugins.extensions

    def sharing_fault(self, real: Path) -> str:
        """Why code at this real path, outside the folder, may not be read. Empty if it may."""
        if self.named is None:
            return "it lies outside the event's folder"
        return place_fault(real, self.named, Locator(self.plugins))

    def _inside(self, path: Path | str) -> Path:
        whole = self.path.absolute() / path
        if not Path(os.path.realpath(whole)).is_relative_to(self.path.resolve()):
            raise GradeError(f"{shown(whole)} leads out of the event's folder, so it is refused")
        return whole


def read_event(folder: EventFolder) -> Event:
    name, mark = Locator(folder.plugins).format_of(folder.path)
    layout = folder.plugins.formats[name]
    with blamed_on(f"{shown(folder.path)}: the format {name}"):
        event = layout.read(folder)
        check_types(event)
        event = replace(
            event,
            name=folder.name,
            folder=folder.path,
            fixtures=mark if event.fixtures == Path() else event.fixtures,
            format=name,
            trusted=layout.trusted,
            cases=tuple(event.cases),
            references=tuple(event.references),
        )
        if fault := fault_of(event, folder.plugins):
            raise GradeError(f"{shown(event.fixtures)} {fault}")
    return event
