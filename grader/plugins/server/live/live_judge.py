"""Judges what is sent, always by the contest's newest snapshot."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event

from msgspec.structs import replace

from grader.errors import Stopped
from grader.grading import (
    Exhibit,
    Scheduler,
    Stopwatch,
    Suite,
    Urgency,
    exhibit_of,
    pending_result,
    with_evidence,
)
from grader.model import Case, Outcome, Result, Verdict, failed
from grader.plugins.server.live.feedback import WIDTH, DrawnFeedback, FeedbackWriter
from grader.plugins.server.live.pacing import Pacing
from grader.plugins.server.live.snapshot import Snapshot
from grader.plugins.server.live.submissions import State, Submission, SubmissionTable

_JURY = ""  # owns the work that is no contestant's


class LiveJudge:
    """Queues attempts and checks, and records their results in the table of submissions.

    A snapshot that is replaced stays open until the work that began on it has ended.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        submissions: SubmissionTable,
        scheduler: Scheduler,
        notify: Callable[[str], None],
    ) -> None:
        self.snapshot, self._submissions, self._notify = snapshot, submissions, notify
        self._scheduler = scheduler
        self.feedback_writer = FeedbackWriter()
        self._users: Counter[Snapshot] = Counter({snapshot: 0})
        self._being_drawn: set[Submission] = set()
        self._pacing, self._closed = Pacing(), Event()
        # Called as a new attempt changes the standings, to spare whoever asks for them next.
        self.listeners: list[Callable[[], object]] = []

    def enqueue(
        self, submission: Submission, urgency: Urgency, *, with_feedback: bool = False
    ) -> None:
        """Put it in the queue. If it is `with_feedback`, it is done only once that is ready too."""
        submission.state = State.QUEUED
        self._scheduler.add(
            submission.owner,
            urgency,
            partial(self._judge, submission, with_feedback),
            submission.address,
        )

    def drawn(self, submission: Submission) -> DrawnFeedback | None:
        """Its feedback. If that is not ready, it is asked for."""
        with self._submissions.lock:
            if (
                submission.state is State.DONE
                and not submission.drawn
                and submission not in self._being_drawn
            ):
                self._being_drawn.add(submission)
                self._scheduler.add(
                    submission.owner, Urgency.CHECK, partial(self._draw_later, submission)
                )
            return submission.drawn

    def run_of(self, submission: Submission, case: Case, outcome: Outcome) -> Exhibit | None:
        """What the program printed on a failed case. If that is not ready, it is asked for."""
        with self._submissions.lock:
            if submission.state is State.DONE and case.name not in submission.runs:
                submission.runs[case.name] = None
                run = partial(self._run, submission, case, outcome, submission.runs)
                self._scheduler.add(_JURY, Urgency.CHECK, run)
            return submission.runs.get(case.name)

    def try_references(self) -> None:
        self._scheduler.add(_JURY, Urgency.REJUDGING, self._try_references)

    def turn_to(self, snapshot: Snapshot) -> None:
        with self._submissions.lock:
            self.snapshot, self._users[snapshot] = snapshot, 0

    @contextmanager
    def using(self) -> Iterator[Snapshot]:
        with self._submissions.lock:
            snapshot = self.snapshot
            self._users[snapshot] += 1
        try:
            yield snapshot
        finally:
            with self._submissions.lock:
                self._users[snapshot] -= 1

    def close_unused(self) -> None:
        with self._submissions.lock:
            unused = [e for e, users in self._users.items() if not users and e is not self.snapshot]
            for snapshot in unused:
                del self._users[snapshot]
        for snapshot in unused:
            snapshot.close()

    def close(self) -> None:
        self._closed.set()
        self._scheduler.stop()
        # All at once, since one's jobs may be waiting for the turns that another's have.
        with ThreadPoolExecutor(len(snapshots := list(self._users))) as threads:
            list(threads.map(Snapshot.close, snapshots))
        self._scheduler.join()

    def _judge(self, submission: Submission, with_feedback: bool) -> None:
        submission.state = State.JUDGING
        self._announce(submission, with_feedback)
        while submission.state is State.JUDGING and not self._closed.is_set():
            with self.using() as snapshot:
                stopwatch = Stopwatch()
                result = self._result(snapshot, submission, stopwatch)
                if with_feedback and submission.counts:
                    # It keeps its place meanwhile, or its sender could time their next program.
                    self._closed.wait(self._pacing.delay(result, stopwatch))
                with self._submissions.lock:
                    if snapshot is not self.snapshot:
                        continue
                    self._submissions.record(submission, result)
                self._announce(submission, with_feedback)
                drawn = self._drawn(snapshot, submission, result) if with_feedback else None
                with self._submissions.lock:
                    if snapshot is self.snapshot:
                        submission.drawn, submission.state = drawn, State.DONE

    def _announce(self, submission: Submission, is_new: bool) -> None:
        with self._surviving(submission):
            for listener in self.listeners if is_new and submission.counts else ():
                listener()

    def _result(self, snapshot: Snapshot, submission: Submission, stopwatch: Stopwatch) -> Result:
        with self._surviving(submission):
            suite = _suite(snapshot, submission)
            return snapshot.judge.submit(submission.attempt, suite, stopwatch=stopwatch).result()
        outcome = failed(Verdict.JUDGE_ERROR, "the server's log has the cause", general=True)
        return replace(
            pending_result(submission.attempt),
            pending=False,
            verdict=outcome.verdict,
            note=outcome.message,
            cases=(Case("all", ""),),
            outcomes=(outcome,),
        )

    def _drawn(self, snapshot: Snapshot, submission: Submission, result: Result) -> DrawnFeedback:
        with self._surviving(submission):
            return self.feedback_writer.draw(
                snapshot.judge, _suite(snapshot, submission), submission.attempt, result
            )
        return DrawnFeedback()

    def _draw_later(self, submission: Submission) -> None:
        with self.using() as snapshot:
            result = submission.result if submission.state is State.DONE else None
            drawn = self._drawn(snapshot, submission, result) if result else None
            with self._submissions.lock:
                self._being_drawn.remove(submission)
                if snapshot is self.snapshot and result is submission.result:
                    submission.drawn = drawn

    def _run(
        self, submission: Submission, case: Case, was: Outcome, runs: dict[str, Exhibit | None]
    ) -> None:
        """`runs` belongs to the result that `was` is from, which rejudging may have replaced."""
        shown = Exhibit([], [])
        with self.using() as snapshot, self._surviving(submission):
            suite = _suite(snapshot, submission)
            outcome = with_evidence(snapshot.judge, suite, submission.attempt, case, was)
            shown = exhibit_of(suite.event, case, outcome, "Input", WIDTH)
        runs[case.name] = shown

    def _try_references(self) -> None:
        with self.using() as snapshot, suppress(Exception, Stopped):  # attempts will meet it too
            results = snapshot.references()
            with self._submissions.lock:
                if snapshot is self.snapshot:
                    self._submissions.set_references(results)

    @contextmanager
    def _surviving(self, submission: Submission) -> Iterator[None]:
        """Trouble with one program must not cost the others a place."""
        try:
            yield
        except (Exception, Stopped) as error:
            if not self._closed.is_set() and submission.attempt.event in self.snapshot.suites:
                self._notify(
                    f"Error: {submission.attempt.program.file} could not be judged: {error!r}"
                )


def _suite(snapshot: Snapshot, submission: Submission) -> Suite:
    return (snapshot.suites if submission.counts else snapshot.public_suites)[
        submission.attempt.event
    ]
