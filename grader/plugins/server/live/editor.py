"""Decides when an edit of the folder counts: at once if it is harmless, or when the jury says."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from threading import Lock, Thread

from msgspec.structs import replace

from grader.errors import GradeError
from grader.grading import Record, Stocktaking, check_final, keep_limit
from grader.model import Act, ActKind, Waiting
from grader.model.access import running_clock
from grader.plugins.server.live.clock import Clock
from grader.plugins.server.live.copies import Reading
from grader.plugins.server.live.folder import Edit, ServedFolder
from grader.plugins.server.live.live_judge import LiveJudge
from grader.plugins.server.live.proposal import Proposal, is_harmless
from grader.plugins.server.live.snapshot import Snapshot
from grader.plugins.server.live.submissions import SubmissionTable
from grader.plugins.server.stored.approved import Overtaken
from grader.plugins.server.stored.decided import Decided

_REST_PER_PREVIEW = 20  # so that keeping a preview up to date takes 5% of a core


class Editor:
    """One thread works it. `trouble` is why the folder as it is cannot be served, if it cannot.

    Whoever stores an attempt holds `writing`, so that none slips in as an edit takes effect.
    """

    def __init__(
        self,
        folder: ServedFolder,
        record: Record,
        decided: Decided,
        judging: LiveJudge,
        table: SubmissionTable,
        clock: Clock,
        opened: Callable[[Reading], Snapshot],
        wake: Callable[[], None],
        notify: Callable[[str], None],
    ) -> None:
        self._folder, self._record, self._judging, self._table = folder, record, judging, table
        self._clock, self._opened, self._wake, self._notify = clock, opened, wake, notify
        self.writing, self.decided = Lock(), decided
        self.proposal: Proposal | None = None
        self.trouble = ""
        self._reading: tuple[Edit, Future[Snapshot]] | None = None
        self._held: Act | None = None  # its preview, as the jury has it
        self._final_refused: tuple[datetime | None, int] | None = None  # a clock, and a version
        self._previewed, self._next_preview = -1, 0.0  # the table's version, and a time

    @property
    def is_reading(self) -> bool:
        return self._reading is not None

    @property
    def is_busy(self) -> bool:
        """Whether it is yet to be seen if the folder's last reading applies or waits."""
        return self.is_reading or bool(self.proposal and not self._held)

    @property
    def may_now_be_final(self) -> bool:
        """Whether the clock has run out, or a verdict has come, since `final` was refused."""
        if not self._final_refused:
            return False
        clock, version = self._final_refused
        return self._clock.now() > clock if clock else self._table.version != version

    def read(self) -> None:
        """Begin to read the folder, in place of any edit that was waiting or being read."""
        self._drop()
        self._final_refused = None
        with self.writing:
            self._table.forget_newcomers()
            self._reading = self._folder.edit(), (snapshot := Future[Snapshot]())

        def work() -> None:
            try:
                snapshot.set_result(self._opened(self._folder.read(self._table.contest)))
            except BaseException as error:  # whatever an edit brings, the last good one runs on
                snapshot.set_exception(error)
            self._wake()

        Thread(target=work, daemon=True).start()  # a plugin that was just edited may never return

    def take_reading(self) -> None:
        """If the folder has been read, try the attempts on it, or say why it is broken."""
        if not (self._reading and self._reading[1].done()):
            return
        (edit, snapshot), self._reading = self._reading, None
        if error := snapshot.exception():
            self._refuse(edit, error)
            return
        self.trouble = ""
        self._judging.snapshots.propose(opened := snapshot.result())
        self.proposal = Proposal(
            opened, opened.contest, edit, self._table, self._judging, self._wake
        )

    def review(self) -> None:
        """Once all is known, apply the edit if it is harmless, or else show it to the jury."""
        proposal, version, began = self.proposal, self._table.version, time.monotonic()
        if not proposal or (
            self._held and (version == self._previewed or began < self._next_preview)
        ):
            return
        if not proposal.is_complete():
            return
        preview = (
            self._preview(proposal, self._held.time) if self._held else self._apply(author=None)
        )
        if not (preview and self.proposal):
            return
        act, stock = preview
        if act != self._held:
            self._record.log.set_waiting(ActKind.EDIT, Waiting(proposal.id, act, stock.basis))
        if not self._held:
            self._notify("An edit waits for the jury. See it: grade log. Apply it: grade apply")
        self._held, self._previewed = act, version
        self._next_preview = began + _REST_PER_PREVIEW * (time.monotonic() - began)

    def apply(self, author: str) -> Act | None:
        """What it changes, or None if that is not known yet."""
        applied = self._apply(author)
        return applied[0] if applied else None

    def follow_decision(self) -> None:
        """The jury has changed a file, so whatever has been read of the folder is out of date."""
        if self.proposal or self.is_reading:
            self.read()

    def abandon_reading(self) -> None:
        if self._reading:
            self._reading[1].add_done_callback(_close)

    def _apply(self, author: str | None) -> tuple[Act, Stocktaking] | None:
        """Its preview, if that is known. With no author, it is applied only if it is harmless."""
        proposal, table = self.proposal, self._table
        if not (proposal and proposal.is_complete()) or self._folder.watcher.untold():
            return None
        with self.writing, table.lock:
            if not proposal.is_complete():
                return None
            try:
                if proposal.snapshot.contest.final:  # a report is slow, and the locks are held
                    check_final(proposal.report(), self._clock.now())
            except GradeError as error:
                self._drop()
                self._refuse(proposal.edit, error)
                clock = running_clock(proposal.snapshot.contest, self._clock.now())
                self._final_refused = clock, table.version
                return None
            self._judging.announcements.take_stock()
            act, stock = self._preview(proposal, self._clock.now())
            if author is None and not is_harmless(act):
                return act, stock
            act = replace(act, author=author or "")
            try:
                with self._record.database.writing():
                    stock.file(act if act.files or act.details or not is_harmless(act) else None)
                    self._record.log.set_waiting(ActKind.EDIT, None)
                    self._keep_limits(proposal.snapshot)
                    self._folder.approve()
            except Overtaken:
                return None
            self._judging.turn_to(proposal.snapshot, proposal.submissions(), proposal.results)
        self.proposal = self._held = None
        self.decided.forget(self.decided.undone_by(stock.facts))
        proposal.snapshot.prepare_pack(act.time)
        self._notify("The contest was read again.")
        return act, stock

    def _preview(self, proposal: Proposal, time: datetime) -> tuple[Act, Stocktaking]:
        """An editor that had a file open before a decision saves it without that."""
        act, stock = proposal.preview(time)
        undone = (
            f"It undoes what {author} decided about {subject}; was it saved from an older copy?"
            for subject, author in self.decided.undone_by(stock.facts).items()
        )
        return replace(act, cautions=(*undone, *act.cautions)), stock

    def _refuse(self, edit: Edit, error: BaseException) -> None:
        cause = str(error) if isinstance(error, GradeError) else repr(error)
        was, self.trouble = self.trouble, cause.encode(errors="backslashreplace").decode()
        if self.trouble != was:
            self._notify(f"Error: {cause} (the contest runs on as it was)")
            refusal = Act(kind=ActKind.REFUSAL, files=edit.files, details=(self.trouble,))
            self._record.log.add(replace(refusal, time=self._clock.now()))

    def _keep_limits(self, snapshot: Snapshot) -> None:
        for event in snapshot.derived:
            assert event.timing.derivation
            keep_limit(event.timing, event.timing.derivation, replacing=True)
            self._folder.accept_limits()

    def _drop(self) -> None:
        self.abandon_reading()
        self._judging.snapshots.propose(None)
        if self._held:
            self._record.log.set_waiting(ActKind.EDIT, None)
        self.proposal = self._held = self._reading = None


def _close(snapshot: Future[Snapshot]) -> None:
    if not snapshot.exception():
        snapshot.result().close()
