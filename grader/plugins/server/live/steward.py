"""The thread that looks after a round: it watches the folder, and acts on the jury's approvals."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread

from grader.errors import GradeError, Stopped
from grader.files.database import Database
from grader.grading import (
    Approval,
    Record,
    rejudging,
    with_standings,
)
from grader.model import Act, ActKind, Waiting
from grader.plugins.server.live.editor import Editor
from grader.plugins.server.live.folder import ServedFolder
from grader.plugins.server.live.live_judge import LiveJudge
from grader.plugins.server.live.submissions import SubmissionTable

_TICK = 0.4  # seconds, and so the least between two looks at the folder
_BETWEEN_RETRIES = 5
_PATIENCE = 10  # seconds for an edit to be dealt with, when something else must go first
_CHANGED = "what is waiting has changed since that preview, so nothing was applied; look again"


class Steward:
    """`alarms` tell of what was done to the databases behind the server's back."""

    def __init__(
        self,
        folder: ServedFolder,
        record: Record,
        judging: LiveJudge,
        table: SubmissionTable,
        accounts: Database,
        notify: Callable[[str], None],
    ) -> None:
        self._folder, self._record, self._judging, self._table = folder, record, judging, table
        self._notify = notify
        self._databases = accounts, record.database, folder.approved.database
        self.alarms: list[str] = []
        self._logged_alarms = 0
        self._woken, self._must_read, self._must_stop = Event(), Event(), Event()
        self._next_look = self._next_retry = 0.0
        self._failure = self._renewed_by = ""
        self._errands: SimpleQueue[tuple[Callable[[], bool], Future[bool]]] = SimpleQueue()

    @property
    def restless(self) -> str:
        """A file that holds every edit up, as it keeps changing."""
        return self._folder.watcher.restless

    def start(self, editor: Editor, *, must_read: bool) -> None:
        self._editor = editor
        for database in self._databases:
            database.guard(self.alarms.append)
        if must_read:
            self.read_again()
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def read_again(self) -> None:
        """As after an edit, which also judges again whatever could not be judged."""
        self._must_read.set()
        self.wake()

    def perform(self, work: Callable[[], bool]) -> bool:
        """Do it on this thread, so that no edit is applied meanwhile, and wait for the answer."""
        self._errands.put((work, answer := Future[bool]()))
        self.wake()
        wait([answer], _PATIENCE)
        if answer.cancel():
            raise GradeError("the server is too busy with an edit, so nothing was done; try again")
        return answer.result()

    def close(self) -> None:
        """With no edit waiting, the next server is free to take the folder as it finds it."""
        self._must_stop.set()
        self.wake()
        self._thread.join(_PATIENCE)
        if self._thread.is_alive():
            return
        self._editor.abandon_reading()
        with self._editor.writing, suppress(GradeError, OSError):
            self._keep_books()
            if not self._folder.approved.differences(self._folder.watcher.look()):
                self._record.set_served(False)

    def _work(self) -> None:
        while not self._must_stop.is_set():
            self._woken.clear()
            try:
                self._step()
                self._failure = ""
            except (Exception, Stopped) as error:  # such as a full disk, which may pass
                cause = str(error) if isinstance(error, GradeError) else repr(error)
                if cause != self._failure:
                    self._notify(f"Error: {cause}")
                self._failure = cause
            self._woken.wait(_TICK)

    def _step(self) -> None:
        self._keep_books()
        self._run_errands()
        log, watcher, now = self._record.log, self._folder.watcher, time.monotonic()
        approvals = log.approvals()
        if now >= self._next_look or approvals:
            if watcher.edits():
                self._must_read.set()
            self._next_look = now + max(_TICK, watcher.rest)
        if self._must_read.is_set():
            self._must_read.clear()
            self._editor.read()
        self._editor.take_reading()
        for approval in approvals:
            if (answer := self._answer(approval)) is not None:
                log.answer(approval, answer)
        self._editor.review()
        if now >= self._next_retry:
            self._next_retry = now + _BETWEEN_RETRIES
            self._judging.retry_failures()
            is_refused = self._editor.trouble and not self._editor.is_reading
            if is_refused and not self._judging.snapshot.judge.host:
                self._must_read.set()  # the cluster may have been the trouble
            if self._editor.may_now_be_final:
                self._must_read.set()
        self._judging.snapshots.close_unused()

    def _run_errands(self) -> None:
        while not self._errands.empty():
            work, answer = self._errands.get()
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(work())
                except (Exception, Stopped) as error:
                    answer.set_exception(error)

    def _keep_books(self) -> None:
        for database in self._databases:
            database.keep_in_place()
        for alarm in self.alarms[self._logged_alarms :]:
            self._logged_alarms += 1
            self._notify(f"Warning: {alarm}")
            self._record.log.add(Act(kind=ActKind.ALARM, details=(alarm,)))
            self._record.set_served(True)  # an older copy may say otherwise
            self._judging.announcements.restate()
        self._judging.announcements.finish_backlog()

    def _answer(self, approval: Approval) -> Act | str | None:
        """None if it is too early to say, and an empty text if nothing is waiting."""
        rejudge, editor = self._record.log.waiting(ActKind.REJUDGE), self._editor
        try:
            if self.restless:
                return f"{self.restless} keeps changing, so nothing was applied"
            if rejudge and rejudge.id == approval.waiting:
                self._take_answers(rejudge)
                return None if editor.is_busy else self._adopt(rejudge, approval.author)
            if approval.waiting not in ("", editor.proposal and editor.proposal.id):
                return _CHANGED
            if editor.proposal:
                return editor.apply(approval.author)
        except (GradeError, OSError) as error:
            return str(error)
        return None if editor.is_busy or self._folder.watcher.untold() else editor.trouble

    def _take_answers(self, rejudge: Waiting) -> None:
        """It had the references answer afresh, and from now on attempts must meet those answers."""
        if rejudge.id != self._renewed_by:
            proposed, recorder = self._record.outcomes.proposed(), self._judging.snapshot.recorder
            attempts = [each.attempt for each in self._table.attempts()]
            rejudging.rejudged(recorder, attempts, proposed)  # raises if an edit has overtaken it
            rejudging.renew_cache(self._record, rejudge, self._notify)
            self._renewed_by = rejudge.id
            self._editor.read()

    def _adopt(self, rejudge: Waiting, author: str) -> Act:
        table, recorder = self._table, self._judging.snapshot.recorder
        with table.lock:
            self._judging.announcements.take_stock()
            before = with_standings(table.unranked_report())
            proposed = self._record.outcomes.proposed()
            results = rejudging.rejudged(recorder, before.contest.attempts, proposed)
            act = rejudging.adopt(
                recorder, rejudge, rejudging.with_results(before, results), author
            )
            self._judging.overturn(results)
        if self._editor.proposal:  # its preview rests on the old outcomes
            self._editor.read()
        return act
