"""Decides when an edit of the folder counts: at once if it is harmless, or when the jury says."""

import time
from collections.abc import Callable
from threading import Lock

from msgspec.structs import replace

from grader.errors import GradeError
from grader.grading import Record, keep_limit
from grader.model import Act, ActKind, Contest, Waiting
from grader.plugins.server.live.clock import Clock
from grader.plugins.server.live.folder import ServedFolder
from grader.plugins.server.live.live_judge import LiveJudge
from grader.plugins.server.live.proposal import Proposal, is_harmless
from grader.plugins.server.live.snapshot import Snapshot
from grader.plugins.server.live.submissions import SubmissionTable

_REST_PER_PREVIEW = 20  # so that keeping a preview up to date takes 5% of a core


class Editor:
    """One thread works it. `trouble` is why the folder as it is cannot be served, if it cannot.

    Whoever stores an attempt holds `writing`, so that none slips in as an edit takes effect.
    """

    def __init__(
        self,
        folder: ServedFolder,
        record: Record,
        judging: LiveJudge,
        table: SubmissionTable,
        clock: Clock,
        opened: Callable[[Contest], Snapshot],
        wake: Callable[[], None],
        notify: Callable[[str], None],
    ) -> None:
        self._folder, self._record, self._judging, self._table = folder, record, judging, table
        self._clock, self._opened, self._wake, self._notify = clock, opened, wake, notify
        self.writing = Lock()
        self.proposal: Proposal | None = None
        self.trouble = ""
        self._held: Act | None = None  # its preview, as the jury has it
        self._previewed, self._next_preview = -1, 0.0  # the table's version, and a time

    def read(self) -> None:
        """Read the folder, in place of any edit that was waiting."""
        self._drop()
        with self.writing:
            self._table.forget_newcomers()
            edit = self._folder.edit()
        try:
            snapshot = self._opened(self._folder.read(self._table.contest))
        except Exception as error:  # whatever a plugin's edit brings, the last good one runs on
            cause = str(error) if isinstance(error, GradeError) else repr(error)
            was, self.trouble = self.trouble, cause.encode(errors="backslashreplace").decode()
            if self.trouble != was:
                self._notify(f"Error: {cause} (the contest runs on as it was)")
                refusal = Act(kind=ActKind.REFUSAL, files=edit.files, details=(self.trouble,))
                self._record.log.add(replace(refusal, time=self._clock.now()))
            return
        self.trouble = ""
        self._judging.snapshots.propose(snapshot)
        self.proposal = Proposal(snapshot, edit, self._table, self._judging, self._wake)

    def review(self) -> None:
        """Once all is known, apply the edit if it is harmless, or else show it to the jury."""
        proposal, version, began = self.proposal, self._table.version, time.monotonic()
        if not proposal or (
            self._held and (version == self._previewed or began < self._next_preview)
        ):
            return
        if not proposal.is_complete():
            return
        act = proposal.preview(self._held.time)[0] if self._held else self.apply(author=None)
        if not (act and self.proposal):
            return
        if act != self._held:
            self._record.log.set_waiting(ActKind.EDIT, Waiting(proposal.id, act))
        if not self._held:
            self._notify("An edit waits for the jury. See it: grade log. Apply it: grade apply")
        self._held, self._previewed = act, version
        self._next_preview = began + _REST_PER_PREVIEW * (time.monotonic() - began)

    def apply(self, author: str | None) -> Act | None:
        """What it changes, or None if that is not known yet. With no author, only if harmless."""
        proposal, table = self.proposal, self._table
        if not (proposal and proposal.is_complete() and self._folder.watcher.is_settled()):
            return None
        with self.writing, table.lock:
            if not proposal.is_complete():
                return None
            self._judging.announcements.take_stock()
            act, stock = proposal.preview(self._clock.now())
            if author is None and not is_harmless(act):
                return act
            act = replace(act, author=author or "")
            for event in proposal.snapshot.derived:
                assert event.timing.derivation
                keep_limit(event.timing, event.timing.derivation, replacing=True)
            with self._record.database.writing():
                stock.file(act if act.files or act.details or not is_harmless(act) else None)
                self._record.log.set_waiting(ActKind.EDIT, None)
                self._folder.approve()
            self._judging.turn_to(proposal.snapshot, proposal.submissions(), proposal.results)
        self.proposal = self._held = None
        if proposal.snapshot.contest.publish_pack and table.contest.schedule.is_early(act.time):
            proposal.snapshot.pack()  # everyone will want it at the start
        self._notify("The contest was read again.")
        return act

    def _drop(self) -> None:
        self._judging.snapshots.propose(None)
        if self._held:
            self._record.log.set_waiting(ActKind.EDIT, None)
        self.proposal = self._held = None
