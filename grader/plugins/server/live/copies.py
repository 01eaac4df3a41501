"""Folders that stand in for the contest's own, so that no edit there reaches what is running."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from grader.errors import GradeError
from grader.model import Contest, Event


class PluginCopies:
    """A `contest` with a copy of each plugin's folder, since a judge reads that as it runs."""

    def __init__(self, contest: Contest, scratch: Path) -> None:
        self._originals: dict[str, str] = {}
        events = {name: self._moved(each, scratch / name) for name, each in contest.events.items()}
        self.contest = replace(contest, events=events)

    @contextmanager
    def named_as_originals(self) -> Iterator[None]:
        """An error within it names the file that the jury can mend."""
        try:
            yield
        except GradeError as error:
            message = str(error)
            for copy, original in self._originals.items():
                message = message.replace(copy, original)
            error.args = (message,)
            raise

    def _moved(self, event: Event, scratch: Path) -> Event:
        """Its surroundings are links, for a plugin that reaches into `expected/` or the like."""
        if not (code := event.rules.plugin):
            return event
        folder = code.file.parent
        (copy := scratch / "contest" / folder.parent.name / folder.name).mkdir(parents=True)
        link_others(folder.parent, copy.parent, {folder.name.lower()})
        link_others(folder.parent.parent, copy.parent.parent, {folder.parent.name.lower()})
        self._originals[str(copy)] = str(folder)
        return replace(event, rules=replace(event.rules, plugin=code.copied_to(copy)))


def link_others(folder: Path, copy: Path, own: Collection[str]) -> None:
    """Give the copy a link to all that is in the folder, but for its `own` names in lower case."""
    for each in folder.iterdir():
        if each.name.lower() not in own:
            (copy / each.name).symlink_to(each.absolute())
