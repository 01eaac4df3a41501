"""Hands an event's folder to its format, and sees that what comes back can be judged."""

import os
from collections import Counter
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.core.contest.layout import event_name
from grader.core.contest.locating import Locator
from grader.core.entries.programs import read_entry
from grader.core.loading import Plugins, blamed_on
from grader.errors import GradeError
from grader.files.data import raw_data, read_data
from grader.files.reading import blamed_on_file, shown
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

    def text(self, path: Path | str) -> Blob:
        """A file's text as UTF-8 with plain line ends, however it was saved."""
        return read_data(self._inside(path), trim=False)

    def file(self, path: Path | str) -> Blob:
        """A file's bytes, which stay on disk until they are needed."""
        return raw_data(self._inside(path))

    def program(self, path: Path | str) -> Program:
        """A source file, or a folder or a zip of several."""
        path = self._inside(path)
        with blamed_on_file(path):
            return read_entry(path, self.root, self.plugins, event_name(self.path), follow=False)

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
        if fault := _fault(event, folder.plugins):
            raise GradeError(f"{shown(event.fixtures)} {fault}")
    return event


def _fault(event: Event, plugins: Plugins) -> str:
    """What would make its verdicts wrong, or let a stranger's code out of the sandbox."""
    rules = event.rules
    if not (event.cases or event.batches or event.withheld):
        return "has no case, so nothing could be judged"
    for name, count in Counter(case.name for case in event.cases).most_common(1):
        if count > 1:
            return f"has {count} cases named {name!r}"
    if not (event.groups or "" in event.points):
        for group in {case.group for case in event.cases} - event.points.keys():
            return f"has no points for the group {group!r}"
    if rules.plugin and not event.trusted:
        return f"has a plugin, which the format {event.format} is not trusted to bring"
    if not rules.checker and rules.compare not in plugins.comparisons:
        return f"needs the comparison {rules.compare}, which no plugin here gives"
    if rules.checker and rules.checker not in plugins.checkers:
        return f"needs the checker {rules.checker}, which no plugin here gives"
    if rules.validation and not rules.checker:
        return "has a validator, and no checker to run it"
    return ""
