"""Finds contests on disk, and the format of each event, without reading them."""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.core.contest.layout import UNZIP_IT, anchored, event_name, is_archive
from grader.core.loading import Plugins
from grader.errors import GradeError
from grader.files.reading import find, find_yaml, listing, shown, subfolder

_PUT_IN_EVENTS = (
    "to make a contest of problem packages, put them in a folder named events/, "
    "and work in the folder above that"
)


class Locator:
    """A *package* is an event in a format that is not trusted, and so somebody else's code."""

    def __init__(self, plugins: Plugins) -> None:
        self._formats = plugins.formats
        self._package_marks = [
            mark for each in self._formats.values() if not each.trusted for mark in each.marks
        ]

    def format_of(self, folder: Path) -> tuple[str, Path]:
        """The name of an event's format, and the file that shows it."""
        marked = self._marks_in(folder)
        if len(marked) > 1:
            fault = (
                f"{shown(folder)} has both {' and '.join(sorted(p.name for p in marked.values()))}"
            )
            fault += "; keep one of them"
            for name in filter(lambda name: self._formats[name].trusted, marked):
                fault += f". With {marked[name].name} alone, a plugin.py beside it runs outside"
                fault += " any sandbox"
            raise GradeError(fault)
        if not marked:
            marks = sorted(each.marks[0] for each in self._formats.values())
            fault = f"{shown(folder)} has no {', nor '.join(marks) or 'format that is known here'}"
            for inner in filter(Path.is_dir, listing(folder)):  # as after it was unzipped
                if self.is_event(inner):
                    fault += f"; {shown(inner)} has one, so move that folder up into events/"
                    break
            raise GradeError(fault)
        return marked.popitem()

    def is_event(self, folder: Path) -> bool:
        try:
            return bool(self._marks_in(folder))
        except GradeError:  # it is closed to us
            return False

    def is_package(self, folder: Path) -> bool:
        """It is one whatever else it holds."""
        return bool(find(folder, *self._package_marks, unique=False))

    def trusted_plugin(self, folder: Path) -> Path | None:
        is_trusted = self._marks_in(folder) and not self.is_package(folder)
        return find(folder, "plugin.py") if is_trusted else None

    def is_contest(self, folder: Path) -> bool:
        try:
            return self._looks_like_a_contest(folder) and not self._lies_in_a_package(folder)
        except GradeError:
            return False

    def enclosing_contest(self, start: Path) -> Path | None:
        start = start.absolute()
        return next(filter(self.is_contest, (start, *start.parents)), None)

    def way_to_a_contest(self, folder: Path) -> str:
        """Advice for somebody whose folder is in no contest, from what lies in it."""
        with suppress(GradeError):
            inside = listing(folder)
            if contest := next(filter(self.is_contest, inside), None):
                return f"go to one, as with `cd {shlex.quote(contest.name)}`, or pass --contest DIR"
            if any(map(self._holds_packages, (folder, *inside))):
                return _PUT_IN_EVENTS
        return "go to one, or pass --contest DIR"

    def locate(self, paths: Sequence[Path]) -> tuple[Path, list[str]]:
        """The contest that these paths lie in, and the events they pick: none means all."""
        found = [self._locate(path) for path in paths]
        root = found[0][0]
        if self._lies_in_a_package(root):
            raise GradeError(
                f"{shown(root)} is or lies in a problem package, so it can be no contest"
            )
        if any(other != root for other, _ in found):
            raise GradeError("those paths lie in different contests; give one contest at a time")
        names = [name for _, name in found if name]
        return root, names if len(names) == len(found) else []

    def _locate(self, given: Path) -> tuple[Path, str | None]:
        if not given.exists():
            raise GradeError(f"{given} does not exist")
        path = anchored(given)
        if path.parent.name.lower() == "events" and path.is_dir() and not self.is_contest(path):
            return path.parent.parent, event_name(path)
        if find(path, "events") or self.is_contest(path):
            return path, None
        if path.name.lower() == "events" and path.is_dir():
            return path.parent, None
        advice = "give a contest's events/ folder, or one event's"
        if self.is_package(path):
            advice = "to judge entries, move it into events/; "
            advice += f"to try it out, run: grade verify {given}"
        elif self._holds_packages(path):
            advice = _PUT_IN_EVENTS
        elif is_archive(path) and path.parent.name.lower() == "events":
            advice = UNZIP_IT
        elif path.is_file():
            advice = f"to judge one file, run: grade check {given}"
        raise GradeError(f"{given} holds no events; {advice}")

    def _marks_in(self, folder: Path) -> dict[str, Path]:
        """For each format, the first of its marks that is there."""
        found = {}
        for name, each in self._formats.items():
            paths = (find(folder, mark, unique=False) for mark in each.marks)
            if path := next(filter(None, paths), None):
                found[name] = path
        return found

    def _looks_like_a_contest(self, folder: Path) -> bool:
        if not find(folder, "events"):
            return bool(find_yaml(folder, "contest") and find(folder, "submissions"))
        if find(folder, "expected") or find_yaml(folder, "contest"):
            return True
        return self._holds_packages(subfolder(folder, "events"))

    def _holds_packages(self, folder: Path) -> bool:
        try:
            return any(map(self.is_package, listing(folder)))
        except GradeError:
            return False

    def _lies_in_a_package(self, folder: Path) -> bool:
        """A package could hold a contest of its own, with a plugin in it."""
        return any(map(self._may_be_a_package, (folder.absolute(), *folder.absolute().parents)))

    def _may_be_a_package(self, folder: Path) -> bool:
        try:
            return self.is_package(folder)
        except GradeError:  # one that we may pass through, but not list
            return any(os.path.lexists(folder / name) for name in self._package_marks)
