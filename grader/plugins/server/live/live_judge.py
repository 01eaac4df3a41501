"""Judges what is sent, always by the contest's newest edition."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event

from msgspec.structs import replace

from grader.core.feedback.freezing import pending_result
from grader.core.judging.suites import Suite
from grader.core.reports.entry.exhibits import Exhibit, exhibit_of
from grader.core.scheduling.scheduler import Scheduler, Urgency
from grader.core.scheduling.stopwatch import Stopwatch
from grader.errors import Stopped
from grader.model import Case, Outcome, Result, Verdict, failed
from grader.plugins.server.live.edition import Edition
from grader.plugins.server.live.feedback import WIDTH, FeedbackWriter, Told, run_again
from grader.plugins.server.live.ledger import Ledger, Sent, State
from grader.plugins.server.live.pacing import Pacing

_JURY = ""  # owns the work that is no contestant's


class LiveJudge:
    """Queues attempts and checks, and records their results in the ledger.

    An edition that is replaced stays open until the work that began on it has ended.
    """

    def __init__(
        self, edition: Edition, ledger: Ledger, scheduler: Scheduler, notify: Callable[[str], None]
    ) -> None:
        self.edition, self._ledger, self._notify = edition, ledger, notify
        self._scheduler = scheduler
        self.feedback_writer = FeedbackWriter()
        self._users: Counter[Edition] = Counter({edition: 0})
        self._being_told: set[Sent] = set()
        self._pacing, self._closed = Pacing(), Event()
        # Called as a new attempt changes the standings, to spare whoever asks for them next.
        self.listeners: list[Callable[[], object]] = []

    def enqueue(self, sent: Sent, urgency: Urgency, *, tell: bool = False) -> None:
        """Put it in the queue. With `tell`, it is done only once its feedback is ready too."""
        sent.state = State.QUEUED
        self._scheduler.add(sent.owner, urgency, partial(self._judge, sent, tell), sent.address)

    def told(self, sent: Sent) -> Told | None:
        """Its feedback. If that is not ready, it is asked for."""
        with self._ledger.lock:
            if sent.state is State.DONE and not sent.told and sent not in self._being_told:
                self._being_told.add(sent)
                self._scheduler.add(sent.owner, Urgency.CHECK, partial(self._tell_later, sent))
            return sent.told

    def run_of(self, sent: Sent, case: Case, outcome: Outcome) -> Exhibit | None:
        """What the program printed on a failed case. If that is not ready, it is asked for."""
        with self._ledger.lock:
            if sent.state is State.DONE and case.name not in sent.runs:
                sent.runs[case.name] = None
                run = partial(self._run, sent, case, outcome, sent.runs)
                self._scheduler.add(_JURY, Urgency.CHECK, run)
            return sent.runs.get(case.name)

    def try_references(self) -> None:
        self._scheduler.add(_JURY, Urgency.REJUDGING, self._try_references)

    def turn_to(self, edition: Edition) -> None:
        with self._ledger.lock:
            self.edition, self._users[edition] = edition, 0

    @contextmanager
    def using(self) -> Iterator[Edition]:
        with self._ledger.lock:
            edition = self.edition
            self._users[edition] += 1
        try:
            yield edition
        finally:
            with self._ledger.lock:
                self._users[edition] -= 1

    def close_unused(self) -> None:
        with self._ledger.lock:
            unused = [e for e, users in self._users.items() if not users and e is not self.edition]
            for edition in unused:
                del self._users[edition]
        for edition in unused:
            edition.close()

    def close(self) -> None:
        self._closed.set()
        self._scheduler.stop()
        # All at once, since one's jobs may be waiting for the turns that another's have.
        with ThreadPoolExecutor(len(editions := list(self._users))) as threads:
            list(threads.map(Edition.close, editions))
        self._scheduler.join()

    def _judge(self, sent: Sent, tell: bool) -> None:
        sent.state = State.JUDGING
        self._announce(sent, tell)
        while sent.state is State.JUDGING and not self._closed.is_set():
            with self.using() as edition:
                stopwatch = Stopwatch()
                result = self._result(edition, sent, stopwatch)
                if tell and sent.counts:
                    # It keeps its place meanwhile, or its sender could time their next program.
                    self._closed.wait(self._pacing.delay(result, stopwatch))
                with self._ledger.lock:
                    if edition is not self.edition:
                        continue
                    self._ledger.record(sent, result)
                self._announce(sent, tell)
                told = self._told(edition, sent, result) if tell else None
                with self._ledger.lock:
                    if edition is self.edition:
                        sent.told, sent.state = told, State.DONE

    def _announce(self, sent: Sent, is_new: bool) -> None:
        with self._surviving(sent):
            for listener in self.listeners if is_new and sent.counts else ():
                listener()

    def _result(self, edition: Edition, sent: Sent, stopwatch: Stopwatch) -> Result:
        with self._surviving(sent):
            suite = _suite(edition, sent)
            return edition.judge.submit(sent.attempt, suite, stopwatch=stopwatch).result()
        outcome = failed(Verdict.JUDGE_ERROR, "the server's log has the cause", general=True)
        return replace(
            pending_result(sent.attempt),
            pending=False,
            verdict=outcome.verdict,
            note=outcome.message,
            cases=(Case("all", ""),),
            outcomes=(outcome,),
        )

    def _told(self, edition: Edition, sent: Sent, result: Result) -> Told:
        with self._surviving(sent):
            return self.feedback_writer.tell(
                edition.judge, _suite(edition, sent), sent.attempt, result
            )
        return Told()

    def _tell_later(self, sent: Sent) -> None:
        with self.using() as edition:
            result = sent.result if sent.state is State.DONE else None
            told = self._told(edition, sent, result) if result else None
            with self._ledger.lock:
                self._being_told.remove(sent)
                if edition is self.edition and result is sent.result:
                    sent.told = told

    def _run(self, sent: Sent, case: Case, was: Outcome, runs: dict[str, Exhibit | None]) -> None:
        """`runs` belongs to the result that `was` is from, which rejudging may have replaced."""
        shown = Exhibit([], [])
        with self.using() as edition, self._surviving(sent):
            suite = _suite(edition, sent)
            outcome = run_again(edition.judge, suite, sent.attempt, case, was)
            shown = exhibit_of(suite.event, case, outcome, "Input", WIDTH)
        runs[case.name] = shown

    def _try_references(self) -> None:
        with self.using() as edition, suppress(Exception, Stopped):  # attempts will meet it too
            results = edition.references()
            with self._ledger.lock:
                if edition is self.edition:
                    self._ledger.set_references(results)

    @contextmanager
    def _surviving(self, sent: Sent) -> Iterator[None]:
        """Trouble with one program must not cost the others a place."""
        try:
            yield
        except (Exception, Stopped) as error:
            if not self._closed.is_set() and sent.attempt.event in self.edition.suites:
                self._notify(f"Error: {sent.attempt.program.file} could not be judged: {error!r}")


def _suite(edition: Edition, sent: Sent) -> Suite:
    return (edition.suites if sent.counts else edition.public_suites)[sent.attempt.event]
