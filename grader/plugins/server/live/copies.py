"""Folders that stand in for the contest's own, so that no edit there reaches what is running."""

import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from grader.commands import Plugins
from grader.errors import GradeError
from grader.files.watching import FOLDER, FileStates
from grader.grading import Unsettled
from grader.model import Event, PluginCode

_PARTS = ("events", "expected")


class Reading:
    """A `contest` whose plugins lie in a copy of its events, since a judge reads files as it runs.

    The copy has those of `states` that are in `events/` or `expected/`. To spare the room,
    problem packages are only linked, and so is the rest of the contest's folder. `unsettled` is
    what the contest was made from.
    """

    def __init__(self, unsettled: Unsettled, plugins: Plugins, states: FileStates) -> None:
        self.unsettled, contest = unsettled, unsettled.settled(plugins)
        self._scratch = tempfile.TemporaryDirectory(prefix="grade-")
        self._root, self._copy = contest.root, Path(self._scratch.name, "contest")
        moved = {name: self._moved(event) for name, event in contest.events.items()}
        self.contest = replace(contest, events=moved)
        if any(moved[name] is not event for name, event in contest.events.items()):
            self._fill(states, [each.folder for each in moved.values() if not each.trusted])

    @contextmanager
    def named_as_originals(self) -> Iterator[None]:
        """An error within it names the file that the jury can mend."""
        try:
            yield
        except GradeError as error:
            error.args = (str(error).replace(str(self._copy), str(self._root)),)
            raise

    def close(self) -> None:
        self._scratch.cleanup()

    def _moved(self, event: Event) -> Event:
        """An installed event stays where it is, and so does one that is in a copy already."""
        code = event.rules.plugin
        if not (code and code.file.is_relative_to(self._root)):
            return event
        file = code.file.relative_to(self._root)
        if file.parts[0].lower() not in _PARTS:
            return event
        copy = PluginCode(self._copy / file, code.files, code.executables)
        return replace(event, rules=replace(event.rules, plugin=copy))

    def _fill(self, states: FileStates, packages: Collection[Path]) -> None:
        self._copy.mkdir()
        link_others(self._root, self._copy, _PARTS)
        linked = tuple(f"{each}/" for each in packages)
        for path, state in sorted(states.items()):
            original = f"{self._root}/{path}"
            if path.partition("/")[0].lower() not in _PARTS or original.startswith(linked):
                continue
            if Path(original) in packages:
                (self._copy / path).symlink_to(original)
            elif state == FOLDER:
                (self._copy / path).mkdir()
            else:
                with suppress(FileNotFoundError, PermissionError):  # nor could a judge read it
                    shutil.copy(original, self._copy / path)


def link_others(folder: Path, copy: Path, own: Collection[str]) -> None:
    """Give the copy a link to all that is in the folder, but for its `own` names in lower case."""
    for each in folder.iterdir():
        if each.name.lower() not in own:
            (copy / each.name).symlink_to(each.absolute())
