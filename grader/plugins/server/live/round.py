"""A contest while it is served. It follows the folder, which stays the truth."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from threading import Event, Lock, Thread

from msgspec.structs import replace

from grader.commands import Plugins
from grader.errors import GradeError
from grader.files.reading import label
from grader.files.watching import Watcher
from grader.grading import (
    SEED_FILE,
    Options,
    Owner,
    Scheduler,
    Urgency,
    acting_for,
    has_settings,
    read_contest,
    store_attempt,
    store_profile,
)
from grader.model import Attempt, Contest, Contestant, Schedule
from grader.plugins.server.live.auditor import Auditor
from grader.plugins.server.live.data_copies import DataCopies
from grader.plugins.server.live.live_judge import LiveJudge
from grader.plugins.server.live.revisions import Revisions
from grader.plugins.server.live.snapshot import Snapshot
from grader.plugins.server.live.submissions import State, Submission, SubmissionTable

_SHORTEST_REST = 0.4  # seconds between two looks at the folder
_WATCHED = (
    *("contest.yaml", "contest.yml", "time-limits.yaml", "time-limits.yml", SEED_FILE),
    *("events", "expected", "submissions"),
)
_PATIENCE = 10  # seconds for an edit to be dealt with, when the server stops


class Round:
    """Takes in attempts and edits. Making one raises GradeError if the contest is broken."""

    def __init__(
        self, root: Path, plugins: Plugins, options: Options, notify: Callable[[str], None]
    ) -> None:
        self._root, self._notify = root, notify
        self._plugins, self._copies, scheduler = plugins, DataCopies(), Scheduler()
        self._options = replace(options, shared=scheduler)
        self._watcher = Watcher(root, _WATCHED, untrusted=["submissions"])
        snapshot = self._read(Schedule())
        self.submissions = SubmissionTable(snapshot.contest, snapshot.judge.sandbox)
        self.judging = LiveJudge(snapshot, self.submissions, scheduler, notify)
        self.revisions = Revisions(self.submissions)
        self.auditor = Auditor(self.judging, self.submissions, scheduler)
        self._writing = Lock()
        self._newcomers: list[Submission | Contestant] = []  # since the folder was last read
        self._must_read, self._must_stop = Event(), Event()
        for notice in snapshot.contest.notices:
            notify(f"Warning: {notice}")
        self._take_up(snapshot)
        self._follower = Thread(target=self._follow_edits, daemon=True)
        self._follower.start()

    @property
    def contest(self) -> Contest:
        return self.submissions.contest

    def enter(self, attempt: Attempt, data: bytes, address: str) -> Submission:
        """Store an attempt, and have it judged. Raises OSError if it is not safe on disk."""
        attempt = self._copies.copied(attempt)
        assert attempt.contestant and attempt.received
        who, file = attempt.contestant, attempt.program.file
        with self._writing:
            path = store_attempt(self._root, who, file, attempt.received, data)
            self._watcher.accept(path)
            program = replace(attempt.program, file=label(path, self._root))
            submission = Submission.of(replace(attempt, program=program), address)
            contestant = Contestant(who, who)
            with self.submissions.lock:
                self._newcomers += [contestant, submission]
                if attempt.event in self.contest.events:  # an edit may just have removed it
                    self.submissions.add_contestant(contestant)
                    self.submissions.add(submission)
                    self.judging.enqueue(submission, Urgency.ATTEMPT, with_feedback=True)
        return submission

    def check(self, attempt: Attempt, address: str) -> Submission:
        submission = Submission.of(attempt, address, counts=False)
        self.submissions.add(submission)
        self.judging.enqueue(submission, Urgency.CHECK, with_feedback=True)
        return submission

    def welcome(self, contestant: Contestant) -> None:
        """Give a newcomer a folder. Raises OSError."""
        with self._writing:
            self._watcher.accept(store_profile(self._root, contestant))
            with self.submissions.lock:
                self._newcomers.append(contestant)
                self.submissions.add_contestant(contestant)

    def read_again(self) -> None:
        """As after an edit, which also judges again whatever could not be judged."""
        self._must_read.set()

    def close(self) -> None:
        self._must_stop.set()
        self._follower.join(_PATIENCE)
        self.judging.close()

    def _read(self, running: Schedule) -> Snapshot:
        # A slip that would show the events early, or thaw the board, could never be undone.
        if (running.start or running.end) and not has_settings(self._root):
            raise GradeError("contest.yaml is missing or empty; put its settings back")
        contest = self._copies.copied(read_contest(self._root, self._plugins))
        with acting_for(Owner()):  # it needs no place, so that an edit never waits in the queue
            return Snapshot(contest, self._plugins, self._options, self._notify)

    def _follow_edits(self) -> None:
        while not self._must_stop.wait(max(_SHORTEST_REST, self._watcher.rest)):
            files = self._watcher.edits()
            if files or self._must_read.is_set():
                self._must_read.clear()
                self._revise(files)
            self.judging.close_unused()

    def _revise(self, files: Sequence[str]) -> None:
        with self._writing, self.submissions.lock:
            self._newcomers = []
        try:
            snapshot = self._read(self.contest.schedule)
        except Exception as error:  # whatever a plugin's edit brings, the last good one runs on
            cause = str(error) if isinstance(error, GradeError) else repr(error)
            self.revisions.refused(files, cause)
            self._notify(f"Error: {cause} (the contest runs on as it was)")
            return
        # Comparing may hash large files, so it is done before anything is held up.
        earlier = self.judging.snapshot
        untouched = {name for name in snapshot.suites if snapshot.judges_alike(earlier, name)}
        with self._writing, self.submissions.lock:
            revision = self.revisions.begin(files)
            revision.rejudged = self._take_up(snapshot, frozenset(untouched))
        self._notify(f"The contest was read again; attempts to judge: {revision.rejudged:,}.")

    def _take_up(self, snapshot: Snapshot, untouched: frozenset[str] = frozenset()) -> int:
        """Make it the snapshot that runs, and return how many attempts that sends to the queue."""
        contest, submissions = snapshot.contest, self.submissions
        attempts = {
            submission.id: submission for submission in map(Submission.of, contest.attempts)
        }
        for each in self._newcomers:
            if isinstance(each, Submission) and each.attempt.event in contest.events:
                attempts.setdefault(each.id, each)
        wanted = []
        for identity, submission in attempts.items():
            known = submissions.attempt(identity)
            if not (known and known.attempt == submission.attempt):
                wanted.append(submission)
                continue
            attempts[identity] = known
            if contest.feedback is not submissions.contest.feedback:
                known.drawn = None
            is_undecided = known.result and known.result.undecided
            stands = known.attempt.event in untouched and not is_undecided
            if known.state is State.DONE and not stands:
                wanted.append(known)
        self.judging.turn_to(snapshot)
        submissions.turn_to(contest, attempts.values())
        for each in self._newcomers:
            if isinstance(each, Contestant):
                submissions.add_contestant(each)
        for submission in wanted:
            self.judging.enqueue(submission, Urgency.REJUDGING)
        self.judging.try_references()
        if contest.publish_pack and contest.schedule.is_early(datetime.now(UTC)):
            snapshot.pack()  # everyone will want it at the start
        return len(wanted)
