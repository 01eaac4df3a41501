"""The contest's folder as a server knows it: what was approved, and what has been edited since."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from yaml import YAMLError

from grader.commands import Plugins
from grader.errors import GradeError
from grader.files.reading import find, find_yaml, is_tools_own, listing, name_text, subfolder
from grader.files.times import format_time
from grader.files.watching import Watcher
from grader.files.writing import remove_unfinished, sole_writer, write_durably
from grader.files.yaml_editing import with_keys
from grader.grading import (
    SEED_FILE,
    Unsettled,
    edited_profile,
    has_settings,
    read_contestant,
    read_unsettled,
)
from grader.model import Contest, Contestant, FileBlob
from grader.plugins.server.live.copies import Reading, link_others
from grader.plugins.server.live.data_copies import DataCopies
from grader.plugins.server.stored.approved import ApprovedFiles
from grader.plugins.server.stored.receipts import Receipts
from grader.text import decode

_LIMITS = ("time-limits.yaml", "time-limits.yml", "time-limits.json")
_WATCHED = ("contest.yaml", "contest.yml", SEED_FILE, *_LIMITS, "events", "expected", "submissions")
_TRIES = 3


class Edit(NamedTuple):
    """The files that differ from those that were approved."""

    files: tuple[str, ...]
    cut_short: tuple[str, ...]
    removed: tuple[str, ...]


class Rewrite(NamedTuple):
    """A file's text before and after a decision of the jury's."""

    name: str
    before: str
    after: str


class ServedFolder:
    def __init__(self, root: Path, plugins: Plugins, notify: Callable[[str], None]) -> None:
        self.root, self._plugins, self._notify = root, plugins, notify
        self.copies, self._stack = DataCopies(), ExitStack()
        with sole_writer(root):  # which an intake of mail is too
            for folder in (root, *listing(subfolder(root, "submissions"))):
                if folder is root or not folder.is_symlink():
                    remove_unfinished(folder)
        self.watcher = Watcher(root, _WATCHED, untrusted=["submissions"], ignores=is_tools_own)
        self.approved = self._stack.enter_context(closing(ApprovedFiles(root)))

    def read(self, running: Contest | None = None) -> Reading:
        """The folder as it is. Raises GradeError if it is broken."""
        times = running and (running.schedule.start or running.schedule.end)
        if times and not has_settings(self.root):
            raise GradeError("contest.yaml is missing or empty; put its settings back")
        found = self._unsettled(self.root)
        contest = found.contest
        needs_seed = any(event.batches for event in contest.events.values())
        if needs_seed and running and running.seed and not contest.seed:  # or one would be made
            raise GradeError(f"the contest has lost its seed; put back {SEED_FILE}, or `seed`")
        return Reading(found, self._plugins, self.watcher.states())

    def read_and_approve(self) -> Reading:
        """The folder as it is, once it has held still for as long as reading it takes."""
        for _ in range(_TRIES):
            reading = self.read()
            if not (changed := self.watcher.untold()):
                self.approve()
                return reading
            reading.close()
            self.watcher.begin_again()
        raise GradeError(f"{changed[0]} keeps changing; start the server once it is written")

    def read_approved(self, receipts: Receipts) -> tuple[Reading, bool]:
        """The contest that the last server ran, and whether the folder has been edited since."""
        states = self.watcher.states()
        # The last server may have been killed between storing an attempt and approving it.
        for path, sent in receipts.among(p for p in states if p not in self.approved).items():
            if states[path].is_file and FileBlob(self.root / path).digest in sent.digests:
                self.accept(self.root / path)
        if not self.approved.differences(states):
            reading = self.read()
            if not self.watcher.untold():
                return reading, False
            reading.close()
        self._notify("The folder has an edit from after the last one that was approved.")
        return self._restored(), True

    def edit(self) -> Edit:
        states = self.watcher.states()
        changed = self.approved.differences(states)
        parents = {path.rpartition("/")[0] for path in changed}
        files = [path for path in changed if path not in parents]
        cut = (p for p in files if p in states and self.approved.is_cut_short(p, states[p]))
        removed = (path for path in files if path not in states)
        return Edit(*(tuple(map(name_text, each)) for each in (files, cut, removed)))

    def approve(self) -> None:
        """Take the files as they were last seen. Raises Overtaken."""
        self.approved.update(self.watcher.states(), removing=True)

    def accept_limits(self) -> None:
        """After the server has itself written some down."""
        for name in _LIMITS:
            if path := find(self.root, name, unique=False):
                self.accept(path)

    def accept(self, path: Path) -> None:
        """Approve a file that the server has just stored.

        It is in the folder by now, so trouble here must not be told as a failure to save it.
        """
        with suppress(OSError, GradeError):
            self.approved.update(self.watcher.accept(path), removing=False)

    def write_start(self, who: str, now: datetime) -> datetime:
        """Put the start of their clock in a contestant's profile, unless it has one."""
        path, data = edited_profile(self.root, who, {"started": format_time(now)})
        name, faults = str(path.relative_to(self.root)), list[str]()
        old, approved = path.read_bytes() if path.exists() else None, self.approved.content(name)
        started = read_contestant(path.parent, path, faults)[0].started if old else None
        if not started:
            if old and faults and b"start" in old.lower():  # a slip must give no second clock
                raise GradeError(faults[0])
            write_durably(path, data)
        if approved == old:
            self.accept(path)
        else:  # the rest of it is an edit, for the watcher to find and the jury to approve
            with suppress(ValueError, YAMLError, GradeError):
                text = with_keys(decode(approved or b""), {"started": format_time(started or now)})
                self.approved.put(name, text.encode())
        return started or now

    def rewrite(self, contestant: Contestant | None, edit: Callable[[str], str]) -> Rewrite:
        """What an edit would make of a profile, or of `contest.yaml`. Raises GradeError."""
        if contestant:
            path, _ = edited_profile(self.root, contestant.id, {})
            read_contestant(path.parent, path if path.exists() else None)  # a fault is raised
        else:
            path = find_yaml(self.root, "contest") or self.root / "contest.yaml"
        before, name = decode(self._as_approved(path) or b""), str(path.relative_to(self.root))
        return Rewrite(name, before, edit(before))

    def write(self, rewrite: Rewrite) -> None:
        """With the line ends that the file had. Raises GradeError if it has changed since."""
        path = self.root / rewrite.name
        if decode(old := self._as_approved(path) or b"") != rewrite.before:
            raise GradeError(f"{rewrite.name} has just changed; try again")
        text = rewrite.after.replace("\n", "\r\n") if b"\r" in old else rewrite.after
        write_durably(path.resolve(), text.encode())  # contest.yaml may be a link

    def close(self) -> None:
        self._stack.close()

    def _restored(self) -> Reading:
        scratch = self._stack.enter_context(tempfile.TemporaryDirectory(prefix="grade-"))
        (copy := Path(scratch, self.root.name)).mkdir()
        self.approved.restore(copy)
        link_others(self.root, copy, _WATCHED)
        try:
            return Reading(self._unsettled(copy), self._plugins, {})
        except GradeError as error:
            advice = "to serve the folder as it is, first run: grade apply"
            raise GradeError(f"the approved contest cannot be read ({error}); {advice}") from error

    def _unsettled(self, root: Path) -> Unsettled:
        found = read_unsettled(root, self._plugins)
        return replace(found, contest=replace(self.copies.copied(found.contest), root=self.root))

    def _as_approved(self, path: Path) -> bytes | None:
        """Raises GradeError if it has an edit, which must be neither lost nor approved unseen."""
        data, name = path.read_bytes() if path.exists() else None, str(path.relative_to(self.root))
        if data != self.approved.content(name):
            raise GradeError(
                f"somebody has edited {name}, and that does not count yet; see the Jury page, and "
                "try again once it is applied or undone"
            )
        return data
