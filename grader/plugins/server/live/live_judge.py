"""Judges what is sent, always by the contest's newest snapshot, and tries it on an edit's."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event

from msgspec.structs import replace

from grader.errors import Stopped
from grader.grading import (
    Exhibit,
    Owner,
    Scheduler,
    Stopwatch,
    Suite,
    Urgency,
    acting_for,
    exhibit_of,
    judged_elsewhere,
    pending_result,
    run_on_input,
    with_evidence,
)
from grader.model import Case, Outcome, Result, Verdict, failed
from grader.plugins.server.live.announcements import Announcements
from grader.plugins.server.live.feedback import WIDTH, DrawnFeedback, FeedbackWriter, OwnRun
from grader.plugins.server.live.pacing import Pacing
from grader.plugins.server.live.snapshot import Snapshot
from grader.plugins.server.live.snapshots import Snapshots
from grader.plugins.server.live.submissions import State, Submission, SubmissionTable

_JURY = ""  # owns the work that is no contestant's
_BETWEEN_LOOKS = 0.1  # seconds
_OUR_FAILURE = failed(Verdict.JUDGE_ERROR, "the server's log has the cause", general=True)


class LiveJudge:
    """Queues attempts and checks, and records their results in the table of submissions."""

    def __init__(
        self,
        snapshot: Snapshot,
        submissions: SubmissionTable,
        scheduler: Scheduler,
        notify: Callable[[str], None],
    ) -> None:
        self._submissions, self._scheduler, self._notify = submissions, scheduler, notify
        self.snapshots = Snapshots(snapshot)
        self.announcements = Announcements(submissions, self.snapshots, notify)
        self.feedback_writer = FeedbackWriter()
        self._being_drawn: set[Submission] = set()
        self._pacing, self._closed = Pacing(), Event()
        self._failures: set[Submission] = set()  # those that our own trouble kept from a result
        # Called as a new attempt changes the standings, to spare whoever asks for them next.
        self.listeners: list[Callable[[], object]] = []

    @property
    def snapshot(self) -> Snapshot:
        return self.snapshots.running

    def begin(self) -> None:
        """Give each attempt of the first snapshot the result that is on record, or queue it."""
        snapshot = self.snapshot
        submissions = [Submission.of(each) for each in snapshot.contest.attempts]
        with acting_for(Owner()):
            recalled = snapshot.recorder.recall(snapshot.contest.attempts)
            results = dict(zip(submissions, recalled, strict=True))
        self.announcements.expect(each for each, result in results.items() if not result)
        with self._submissions.lock:
            self.turn_to(snapshot, submissions, {s: r for s, r in results.items() if r})
            self.announcements.take_stock()
        if elsewhere := snapshot.recorder.elsewhere:
            self._notify(judged_elsewhere(len(elsewhere)))

    def enqueue(
        self, submission: Submission, urgency: Urgency, *, with_feedback: bool = False
    ) -> None:
        """Put it in the queue. If it is `with_feedback`, it is done only once that is ready too."""
        submission.state = State.QUEUED
        work = partial(self._judge, submission, with_feedback)
        if submission.input is not None:
            work = partial(self._run_on_input, submission, submission.input)
        self._scheduler.add(submission.owner, urgency, work, submission.address)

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

    def try_out(
        self, proposed: Snapshot, submission: Submission, take: Callable[[Result], None]
    ) -> None:
        def work() -> None:
            with self.snapshots.using(proposed) as snapshot:
                if snapshot is proposed:
                    take(self._result(snapshot, submission, Stopwatch()) or _unjudged(submission))

        self._scheduler.add(submission.owner, Urgency.REJUDGING, work)

    def try_out_references(
        self, wanted: Snapshot, events: Collection[str], take: Callable[[list[Result]], None]
    ) -> None:
        def work() -> None:
            results = []
            with self.snapshots.using(wanted) as snapshot, suppress(Exception, Stopped):
                if snapshot is wanted:  # any trouble here, attempts will meet too
                    results = snapshot.references(events)
            take(results)

        if events:
            self._scheduler.add(_JURY, Urgency.REJUDGING, work)
        else:
            take([])

    def turn_to(
        self,
        snapshot: Snapshot,
        submissions: Collection[Submission],
        results: Mapping[Submission, Result],
    ) -> None:
        """Make it the one that runs. An attempt with no new result keeps the one that it has."""
        table = self._submissions
        with table.lock:
            if snapshot.contest.feedback is not table.contest.feedback:
                for each in submissions:
                    each.drawn = None
            new = {each for each in submissions if each is not table.attempt(each.id)}
            self.snapshots.turn_to(snapshot)
            table.turn_to(snapshot.contest, submissions)
            for each, result in results.items():
                table.record(each, result)
            for each in submissions:
                if each in new or each.state is State.DONE:  # any other is in the queue already
                    each.state = State.DONE
                    if not each.result or each.result.undecided:
                        self.enqueue(each, Urgency.REJUDGING)
        self.try_out_references(snapshot, snapshot.suites, partial(self._set_references, snapshot))

    def overturn(self, results: Mapping[str, Result]) -> None:
        """Put a rejudge's results, which go by file, in place of those that were told."""
        table = self._submissions
        with table.lock:
            for each in table.attempts():
                if each.result and (result := results.get(each.attempt.program.file)):
                    table.record(each, result)
            self.snapshot.recorder.elsewhere -= results.keys()
            table.edits += 1

    def wait_for_results(self) -> None:
        """Until each attempt that is here by now has one, or the server stops."""
        for each in self._submissions.attempts():
            while not (each.result or self._closed.is_set()):
                self._closed.wait(_BETWEEN_LOOKS)

    def retry_failures(self) -> None:
        """As when a cluster is back, or the disk has room again."""
        with self._submissions.lock:
            for each in list(self._failures):
                if each is not self._submissions.attempt(each.id):
                    self._failures.remove(each)
                elif each.state is State.DONE:
                    self.enqueue(each, Urgency.ATTEMPT, with_feedback=True)

    def close(self) -> None:
        self._closed.set()
        self._scheduler.stop()
        self.snapshots.close()
        self._scheduler.join()

    def _judge(self, submission: Submission, with_feedback: bool) -> None:
        table = self._submissions
        submission.state = State.JUDGING
        self._tell_listeners(submission, with_feedback)
        while submission.state is State.JUDGING and not self._closed.is_set():
            edits = table.edits  # an edit or a rejudge may overtake it, and it then starts again
            with self.snapshots.using() as snapshot:
                stopwatch = Stopwatch()
                judged = self._result(snapshot, submission, stopwatch)
                if judged and submission.is_attempt:
                    with self._surviving(submission):
                        self.announcements.add(submission, judged)
                result = judged or _unjudged(submission)
                if with_feedback and submission.is_attempt:
                    # It keeps its place meanwhile, or its sender could time their next program.
                    self._closed.wait(self._pacing.delay(result, stopwatch))
                with table.lock:
                    if edits != table.edits or self._closed.is_set():
                        continue
                    table.record(submission, result)
                    if submission.is_attempt:
                        (self._failures.discard if judged else self._failures.add)(submission)
                self._tell_listeners(submission, with_feedback)
                drawn = self._drawn(snapshot, submission, result) if with_feedback else None
                with table.lock:
                    if edits == table.edits:
                        submission.drawn, submission.state = drawn, State.DONE

    def _run_on_input(self, check: Submission, text: str) -> None:
        check.state, outcome = State.JUDGING, _OUR_FAILURE
        with self.snapshots.using() as snapshot, self._surviving(check):
            suite = _suite(snapshot, check)
            outcome = run_on_input(snapshot.judge, suite, check.attempt.program, text)
        with self._submissions.lock:
            check.drawn, check.state = DrawnFeedback(run=OwnRun.of(outcome)), State.DONE

    def _tell_listeners(self, submission: Submission, is_new: bool) -> None:
        with self._surviving(submission):
            for listener in self.listeners if is_new and submission.is_attempt else ():
                listener()

    def _result(
        self, snapshot: Snapshot, submission: Submission, watch: Stopwatch
    ) -> Result | None:
        with self._surviving(submission):
            judge, attempt = snapshot.judge, submission.attempt
            if submission.is_attempt:
                return judge.submit_entry(attempt, watch).result()
            return judge.submit(attempt, _suite(snapshot, submission), stopwatch=watch).result()
        return None

    def _drawn(self, snapshot: Snapshot, submission: Submission, result: Result) -> DrawnFeedback:
        with self._surviving(submission):
            return self.feedback_writer.draw(
                snapshot.judge, _suite(snapshot, submission), submission.attempt, result
            )
        return DrawnFeedback()

    def _draw_later(self, submission: Submission) -> None:
        with self.snapshots.using() as snapshot:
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
        with self.snapshots.using() as snapshot, self._surviving(submission):
            suite = _suite(snapshot, submission)
            outcome = with_evidence(snapshot.judge, suite, submission.attempt, case, was)
            shown = exhibit_of(suite.event, case, outcome, "Input", WIDTH)
        runs[case.name] = shown

    def _set_references(self, snapshot: Snapshot, results: list[Result]) -> None:
        with self._submissions.lock:
            if snapshot is self.snapshot:
                self._submissions.set_references(results)

    @contextmanager
    def _surviving(self, submission: Submission) -> Iterator[None]:
        """Trouble with one program must not cost the others a place."""
        try:
            yield
        except (Exception, Stopped) as error:
            is_news = not (self._closed.is_set() or submission in self._failures)
            if is_news and submission.attempt.event in self.snapshot.suites:
                self._notify(
                    f"Error: {submission.attempt.program.file} could not be judged: {error!r}"
                )


def _unjudged(submission: Submission) -> Result:
    return replace(
        pending_result(submission.attempt),
        pending=False,
        verdict=_OUR_FAILURE.verdict,
        note=_OUR_FAILURE.message,
        cases=(Case("all", ""),),
        outcomes=(_OUR_FAILURE,),
    )


def _suite(snapshot: Snapshot, submission: Submission) -> Suite:
    return (snapshot.suites if submission.is_attempt else snapshot.public_suites)[
        submission.attempt.event
    ]
