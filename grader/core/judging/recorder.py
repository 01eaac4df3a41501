"""Judges the contest's entries by the record, so that each case's first outcome is its last."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from grader.core.judging.scoring import untimely
from grader.core.judging.suites import Suite
from grader.core.record.filing import digest, entry_key, rules_digest
from grader.core.record.outcomes import Kept, Proposed, Stamp
from grader.core.record.record import Record
from grader.core.scheduling.bookkeeper import Steps, result_of
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.lasting import kept_as, recalled
from grader.core.scheduling.pending import settled
from grader.core.scheduling.stopwatch import Stopwatch
from grader.core.scheduling.turns import OWNER, Owner, acting_for
from grader.model import Attempt, Outcome, Result, Timing
from grader.model.solutions import LimitOrigin

if TYPE_CHECKING:
    from grader.core.judging.judge import Judge


class Filing(NamedTuple):
    """The digests that an event's outcomes are filed under."""

    rules: bytes
    cases: tuple[bytes, ...]


class _Entry(NamedTuple):
    """An attempt as a job on all of its suite's cases, and where the record has it."""

    attempt: Attempt
    suite: Suite
    job: Job
    key: bytes
    cases: Sequence[bytes]

    def known(self, kept: Kept) -> list[Outcome | None]:
        job, unanswered = self.job, self.suite.unanswered
        return [
            recalled(job, case, name, kept.outcomes.get) or unanswered.get(case.name)
            for case, name in zip(job.cases, self.cases, strict=True)
        ]

    def lasting(self, outcomes: Iterable[Outcome], result: Result) -> Kept:
        """All that is the program's own doing. Our failures are not, so they are tried again."""
        named = {
            name: _storable(outcome)
            for case, of_case, outcome in zip(self.job.cases, self.cases, outcomes, strict=True)
            if outcome.verdict.conclusive or (result.provoked and outcome.checker_failed)
            if (name := kept_as(self.job, case, outcome, of_case))
        }
        return Kept(named, result.provoked)


class Recorder:
    """`elsewhere` gathers the entries that were judged by another grader, or on another machine."""

    def __init__(self, judge: Judge, record: Record, grader: str) -> None:
        self.record, self._judge, self._grader = record, judge, grader
        self.elsewhere: set[str] = set()
        self._filings: dict[str, Filing] = {}
        self._stamps: dict[tuple[str, ...], Stamp] = {}
        self._lock = Lock()

    def submit(self, attempt: Attempt, stopwatch: Stopwatch | None = None) -> Future[Result]:
        """Run the cases that the record lacks. The result comes once they are on disk."""
        if untimely(self._judge.suite(attempt.event).event, attempt):
            return self._judge.submit(attempt)
        steps = self._judged(self._entry(attempt), stopwatch, OWNER.get())
        return self._judge.dispatcher.follow(steps)

    def recall(self, attempt: Attempt, proposed: Kept | None = None) -> Result | None:
        """Its result at once, unless that takes a run."""
        if untimely(self._judge.suite(attempt.event).event, attempt):
            return self._judge.submit(attempt).result()
        entry = self._entry(attempt)
        kept = proposed or self._read(entry)[0]
        known = settled(entry.job, entry.known(kept))
        if len(outcomes := tuple(filter(None, known))) < len(known):
            return None
        result = self._judge.score(attempt, entry.suite, outcomes)
        if not result.only_checker_failed:
            return result
        return replace(result, provoked=True) if kept.provoked else None

    def rerun(self, attempt: Attempt) -> Future[Proposed | None]:
        """The outcomes of a fresh run, which do not count. None if it could not be judged."""
        entry = self._entry(attempt)
        fresh = entry._replace(job=replace(entry.job, bypass_cache=True))

        def steps() -> Steps[Proposed | None]:
            result, kept = yield from self._run(fresh, Kept(), None, OWNER.get())
            proposed = Proposed(self.basis(attempt.event), self._stamp(entry.job), kept)
            return None if result.undecided else proposed

        return self._judge.dispatcher.follow(steps())

    def answer(self, job: Job) -> Outcome:
        """What a package's own grader says, since it too has a say in an entry's verdict."""
        (case,), languages = job.cases, self._judge.contest.languages
        rules = rules_digest(job.rules, Timing(origin=LimitOrigin.GIVEN), languages)
        key = digest(entry_key(job.program, job.program.language, languages, rules), case.digest)
        while not (filed := self.record.outcomes.read(key)).kept.outcomes:
            outcome = self._judge.answer(job)
            if outcome.answer is None:
                return outcome
            kept = Kept({case.digest: _storable(outcome)})
            if self.record.outcomes.add(key, filed.version, self._stamp(job), kept).result():
                return outcome
        return filed.kept.outcomes[case.digest]

    def key(self, attempt: Attempt) -> bytes:
        """Equal for entries that are the same program, which therefore get the same verdict."""
        return self._entry(attempt).key

    def basis(self, event: str) -> bytes:
        """Changes with any edit that could change an outcome in the event."""
        return digest(*self.filing(event))

    def filing(self, event: str) -> Filing:
        with self._lock:
            if event not in self._filings:
                self._filings[event] = self._filing(self._judge.suite(event))
            return self._filings[event]

    def _filing(self, suite: Suite) -> Filing:
        """A generated case goes by its first answer, though a reference may now give another."""
        event, languages = suite.event, self._judge.contest.languages
        rules = rules_digest(suite.rules, event.timing, languages)
        references = [
            entry_key(event.completed(each), each.language, languages, rules)
            for each in event.references
        ]
        has_answers = any(case.answer for case in event.cases)
        questions = {
            name: digest(references, has_answers, drawn) for name, drawn in suite.drawn.items()
        }
        answered = {
            questions[case.name]: None if case.name in suite.unanswered else case.digest
            for case in suite.cases
            if case.name in questions
        }
        first = self.record.outcomes.first_answered(answered) if answered else {}
        cases = (first.get(questions.get(case.name, b""), case.digest) for case in suite.cases)
        return Filing(rules, tuple(cases))

    def _entry(self, attempt: Attempt) -> _Entry:
        suite, (rules, cases) = self._judge.suite(attempt.event), self.filing(attempt.event)
        job = replace(suite.job(attempt.program), cases=suite.cases)
        key = entry_key(job.program, attempt.program.language, self._judge.contest.languages, rules)
        return _Entry(attempt, suite, job, key, cases)

    def _read(self, entry: _Entry) -> tuple[Kept, int]:
        kept, stamps, version = self.record.outcomes.read(entry.key)
        if stamps - {self._stamp(entry.job)}:
            self.elsewhere.add(entry.attempt.program.file)
        return kept, version

    def _judged(self, entry: _Entry, watch: Stopwatch | None, owner: Owner | None) -> Steps[Result]:
        """If the same program is judged twice at once, the first to be written stands for both."""
        while True:
            kept, version = self._read(entry)
            result, found = yield from self._run(entry, kept, watch, owner)
            new = {name: each for name, each in found.outcomes.items() if name not in kept.outcomes}
            if not new and found.provoked <= kept.provoked:
                return result
            added = Kept(new, found.provoked)
            writing = self.record.outcomes.add(entry.key, version, self._stamp(entry.job), added)
            if (yield from result_of(writing)):
                return result

    def _run(
        self, entry: _Entry, kept: Kept, stopwatch: Stopwatch | None, owner: Owner | None
    ) -> Steps[tuple[Result, Kept]]:
        judge, known = self._judge, entry.known(kept)
        with acting_for(owner):
            running = judge.dispatcher.submit(entry.job, stopwatch, known)
        outcomes = yield from result_of(running)
        # Blame was settled when the judge first failed, unless it has now failed on another case.
        pairs = zip(outcomes, known, strict=True)
        provoked = kept.provoked and all(was for each, was in pairs if each.verdict.undecided)
        attempt, suite = entry.attempt, entry.suite
        result = yield from judge.concluded(attempt, suite, outcomes, owner, provoked=provoked)
        return result, entry.lasting(outcomes, result)

    def _stamp(self, job: Job) -> Stamp:
        languages = tuple(job.languages)
        with suppress(KeyError):
            return self._stamps[languages]
        stamps = [self._judge.dispatcher.pool.stamp(each) for each in languages]
        stamp = Stamp(self._grader, " ".join(stamps))
        if all(stamps):  # a cluster may yet gain a worker for it
            self._stamps[languages] = stamp
        return stamp


def _storable(outcome: Outcome) -> Outcome:
    if not (outcome.evidence or outcome.judge_message):
        return outcome
    said = outcome.judge_message.encode(errors="backslashreplace").decode()
    return replace(outcome, evidence=None, judge_message=said)
