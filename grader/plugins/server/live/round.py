"""A contest while it is served. The folder stays the truth, once the jury has approved it."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grader.commands import Plugins
from grader.files.reading import label
from grader.files.writing import sole_writer
from grader.grading import (
    SEED_FILE,
    Deriving,
    Options,
    Owner,
    Record,
    Scheduler,
    Urgency,
    acting_for,
    check_clocks,
    store_attempt,
    store_profile,
)
from grader.model import ActKind, Attempt, Contest, Contestant
from grader.plugins.server.live.auditor import Auditor
from grader.plugins.server.live.clock import Clock
from grader.plugins.server.live.copies import Reading
from grader.plugins.server.live.decisions.deciding import Deciding
from grader.plugins.server.live.editor import Editor
from grader.plugins.server.live.folder import ServedFolder
from grader.plugins.server.live.live_judge import LiveJudge
from grader.plugins.server.live.rejudger import Rejudger
from grader.plugins.server.live.snapshot import Snapshot
from grader.plugins.server.live.steward import Steward
from grader.plugins.server.live.submissions import Submission, SubmissionTable
from grader.plugins.server.live.toolchains import Toolchains
from grader.plugins.server.stored.database import open_database
from grader.plugins.server.stored.decided import Decided
from grader.plugins.server.stored.receipts import Receipts


class Round:
    """Takes in attempts and edits. Making one raises GradeError if the contest is broken.

    Once it is made, it has every verdict that the record does.
    """

    def __init__(
        self, root: Path, plugins: Plugins, options: Options, notify: Callable[[str], None]
    ) -> None:
        self._root, self._plugins, self._notify = root, plugins, notify
        self.clock, scheduler = Clock(), Scheduler()
        with ExitStack() as stack:
            self.database = stack.enter_context(closing(open_database(root)))
            self.record = record = stack.enter_context(closing(Record(root)))
            self._receipts = Receipts(self.database)
            self._folder = folder = stack.enter_context(
                closing(ServedFolder(root, plugins, notify))
            )
            self._options = replace(options, shared=scheduler, record=record)
            snapshot, must_read = self._first_snapshot()
            self.submissions = table = SubmissionTable(snapshot.contest, snapshot.judge.sandbox)
            self.judging = LiveJudge(snapshot, table, scheduler, notify)
            stack.enter_context(closing(self.judging))
            self.auditor = Auditor(self.judging, table, scheduler)
            self.steward = Steward(folder, record, self.judging, table, self.database, notify)
            opened, wake = partial(self._opened, deriving=Deriving.TRIED), self.steward.wake
            decided = Decided(self.database)
            self.editor = Editor(
                folder, record, decided, self.judging, table, self.clock, opened, wake, notify
            )
            self.deciding = Deciding(
                folder, plugins, self.judging, table, self.clock, self.editor, self.steward
            )
            self.rejudger = Rejudger(self.judging, table, plugins, self._options, notify)
            stack.callback(self.rejudger.cancel)
            self.toolchains = stack.enter_context(closing(Toolchains()))
            self._begin(must_read=must_read)
            stack.callback(self.steward.close)
            self._stack = stack.pop_all()

    @property
    def contest(self) -> Contest:
        return self.submissions.contest

    def enter(self, attempt: Attempt, data: bytes, address: str, token: str) -> Submission:
        """Store an attempt, and have it judged. Raises OSError if it is not safe on disk."""
        attempt = self._folder.copies.copied(attempt)
        assert attempt.contestant and attempt.received
        who, file = attempt.contestant, attempt.program.file
        with self.editor.writing:
            self._receipts.note(attempt, token)
            path = store_attempt(self._root, who, file, attempt.received, data)
            self._folder.accept(path)
            program = replace(attempt.program, file=label(path, self._root))
            with self.submissions.lock:
                self.submissions.add_contestant(Contestant(who, who))
                submission = self.submissions.add_attempt(
                    replace(attempt, program=program), address
                )
                if self.submissions.attempt(submission.id):
                    self.judging.enqueue(submission, Urgency.ATTEMPT, with_feedback=True)
        return submission

    def sent_with(self, who: str, token: str) -> Submission | None:
        """The attempt that came with this token before, if one did."""
        own = self.submissions.attempts(who)
        attempt = self._receipts.sent_with(who, token, (each.attempt for each in own))
        return next((each for each in own if each.attempt is attempt), None)

    def check(self, attempt: Attempt, address: str, own_input: str | None) -> Submission:
        submission = self.submissions.add_check(attempt, address, own_input)
        self.judging.enqueue(submission, Urgency.CHECK, with_feedback=True)
        return submission

    def welcome(self, contestant: Contestant) -> None:
        """Give a newcomer a folder. Raises OSError."""
        with self.editor.writing:
            self._folder.accept(store_profile(self._root, contestant))
            self.submissions.add_contestant(replace(contestant, has_profile=True))

    def start_clock(self, who: str, now: datetime) -> datetime:
        """When it started, which is earlier if their profile says so. Raises OSError."""
        # A roster or an intake may be rewriting that profile. Attempts need not wait for those.
        with sole_writer(self._root), self.editor.writing:
            started = self._folder.write_start(who, now)
            self.submissions.add_contestant(Contestant(who, who, started=started, has_profile=True))
        events = self.contest.counted_events
        if any(each.attempt.event in events for each in self.submissions.attempts(who)):
            self.steward.read_again()  # those were put in the folder, and waited for a clock
        return started

    def close(self) -> None:
        self._stack.close()

    def _first_snapshot(self) -> tuple[Snapshot, bool]:
        """And whether the folder may hold something else, which is then an edit."""
        folder = self._folder
        if self.record.is_served and folder.approved:
            reading, is_edited = folder.read_approved(self._receipts)
            snapshot = self._opened(reading, Deriving.PUT_OFF)
            return snapshot, is_edited or bool(snapshot.judge.put_off)
        reading = folder.read_and_approve()
        snapshot = self._opened(reading, Deriving.KEPT)
        if snapshot.derived:
            folder.accept_limits()
        if snapshot.contest.seed != reading.contest.seed:
            folder.accept(self._root / SEED_FILE)
        return snapshot, False

    def _opened(self, reading: Reading, deriving: Deriving) -> Snapshot:
        options = replace(self._options, deriving=deriving)
        with acting_for(Owner()):  # it needs no place, so that an edit never waits in the queue
            return Snapshot(reading, self._plugins, options, self._notify)

    def _begin(self, *, must_read: bool) -> None:
        contest, record = self.contest, self.record
        for notice in contest.notices:
            self._notify(f"Warning: {notice}")
        # The machine's clock may have been set back since the last attempt came.
        for sent in self._receipts.among(each.program.file for each in contest.attempts).values():
            self.clock.skip_to(sent.time)
        check_clocks(contest, self.clock.now())
        self.judging.begin()
        with record.database.writing():
            record.set_served(True)
            record.log.set_waiting(ActKind.EDIT, None)
            record.log.withdraw()
        self.judging.snapshot.prepare_pack(self.clock.now())
        self.steward.start(self.editor, must_read=must_read)
