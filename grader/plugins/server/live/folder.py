"""The contest's folder as a server knows it: what was approved, and what has been edited since."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.commands import Plugins
from grader.errors import GradeError
from grader.files.database import StorageError
from grader.files.reading import is_tools_own, listing, name_text, subfolder
from grader.files.watching import Watcher
from grader.files.writing import remove_unfinished, sole_writer
from grader.grading import SEED_FILE, has_settings, read_contest
from grader.model import Contest, FileBlob
from grader.plugins.server.live.copies import link_others
from grader.plugins.server.live.data_copies import DataCopies
from grader.plugins.server.stored.approved import ApprovedFiles
from grader.plugins.server.stored.receipts import Receipts

_DERIVED = (SEED_FILE, "time-limits.yaml", "time-limits.yml", "time-limits.json")
_WATCHED = ("contest.yaml", "contest.yml", "events", "expected", "submissions", *_DERIVED)


class Edit(NamedTuple):
    """The files that differ from those that were approved."""

    files: tuple[str, ...]
    cut_short: tuple[str, ...]
    removed: tuple[str, ...]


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

    def read(self, running: Contest | None = None) -> Contest:
        """The folder as it is. Raises GradeError if it is broken."""
        times = running and (running.schedule.start or running.schedule.end)
        if times and not has_settings(self.root):
            raise GradeError("contest.yaml is missing or empty; put its settings back")
        contest = read_contest(self.root, self._plugins)
        needs_seed = any(event.batches for event in contest.events.values())
        if needs_seed and running and running.seed and not contest.seed:  # or one would be made
            raise GradeError(f"the contest has lost its seed; put back {SEED_FILE}, or `seed`")
        return self.copies.copied(contest)

    def read_approved(self, receipts: Receipts) -> Contest | None:
        """The contest that the last server ran, unless that is the folder as it is."""
        if not self.approved:
            return None
        states = self.watcher.states()
        # The last server may have been killed between storing an attempt and approving it.
        entered = [
            path
            for path, sent in receipts.among(p for p in states if p not in self.approved).items()
            if FileBlob(self.root / path).digest in sent.digests
        ]
        self.approved.update({path: states[path] for path in entered}, removing=False)
        if not self.approved.differences(states):
            return None
        self._notify("The folder has an edit from after the last one that was approved.")
        scratch = self._stack.enter_context(tempfile.TemporaryDirectory(prefix="grade-"))
        (copy := Path(scratch, self.root.name)).mkdir()
        self.approved.restore(copy)
        link_others(self.root, copy, _WATCHED)
        try:
            return replace(self.copies.copied(read_contest(copy, self._plugins)), root=self.root)
        except GradeError as error:
            advice = "to serve the folder as it is, first run: grade apply"
            raise GradeError(f"the approved contest cannot be read ({error}); {advice}") from error

    def edit(self) -> Edit:
        states = self.watcher.states()
        files = self.approved.differences(states)
        cut = (p for p in files if p in states and self.approved.is_cut_short(p, states[p]))
        removed = (path for path in files if path not in states)
        return Edit(*(tuple(map(name_text, each)) for each in (files, cut, removed)))

    def approve(self) -> None:
        """Take the files as they were last seen, with those that judging has just written."""
        for path in listing(self.root):
            if path.name.lower() in _DERIVED and path.is_file():
                self.watcher.accept(path)
        self.approved.update(self.watcher.states(), removing=True)

    def accept(self, path: Path) -> None:
        """Approve a file that the server has just stored.

        It is in the folder by now, so trouble here must not be told as a failure to save it.
        """
        with suppress(OSError, StorageError):
            self.approved.update(self.watcher.accept(path), removing=False)

    def close(self) -> None:
        self._stack.close()
