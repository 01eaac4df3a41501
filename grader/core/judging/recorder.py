"""Judges the contest's entries by the record, so that each case's first outcome is its last."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from grader.core.judging.case_digests import case_digests
from grader.core.judging.scoring import untimely
from grader.core.judging.suites import Suite
from grader.core.record.filing import digest, entry_key, rules_digest
from grader.core.record.outcomes import Filed, Kept, Proposed, Stamp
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

_KEYS_A_QUERY = 200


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

    @property
    def first_limit(self) -> float | None:
        """If its time limit was derived again for another runtime, the one that its key has."""
        derivation = self.suite.event.timing.derivation
        return derivation.first if derivation else None

    def known(self, kept: Kept) -> list[Outcome | None]:
        job, unanswered = self.job, self.suite.unanswered
        return [
            recalled(job, case, name, kept.outcomes.get) or unanswered.get(case.name)
            for case, name in zip(job.cases, self.cases, strict=True)
        ]

    def whole(self, kept: Kept) -> tuple[Outcome, ...] | None:
        """An outcome for every case, if none is left to run."""
        outcomes = tuple(filter(None, settled(self.job, self.known(kept))))
        return outcomes if len(outcomes) == len(self.cases) else None

    def lasting(self, outcomes: Iterable[Outcome], result: Result) -> Kept:
        """All that is the program's own doing. Our failures are not, so they are tried again."""
        named = {
            name: _storable(outcome)
            for case, of_case, outcome in zip(self.job.cases, self.cases, outcomes, strict=True)
            if outcome.verdict.conclusive or (result.provoked and outcome.checker_failed)
            if (name := kept_as(self.job, case, outcome, of_case))
        }
        is_retimed = self.first_limit not in (None, self.job.rules.limits.time)
        return Kept(named, result.provoked, is_retimed)


class Recorder:
    """`elsewhere` gathers the entries that were judged by another grader, or on another machine.

    `unkept` gathers the events whose plugins changed while they judged.
    """

    def __init__(
        self, judge: Judge, record: Record, grader: str, notify: Callable[[str], None]
    ) -> None:
        self.record, self._judge, self._grader, self._notify = record, judge, grader, notify
        self.elsewhere: set[str] = set()
        self.unkept: set[str] = set()
        self._filings: dict[str, Filing] = {}
        self._stamps: dict[tuple[str, ...], Stamp] = {}
        self._under_way: dict[tuple[Owner | None, bytes], Future[Result]] = {}
        self._lock = Lock()

    def submit(self, attempt: Attempt, stopwatch: Stopwatch | None = None) -> Future[Result]:
        """Run the cases that the record lacks. The result comes once they are on disk."""
        if untimely(attempt):
            return self._judge.submit(attempt)
        entry, owner = self._entry(attempt), OWNER.get()
        twin = self._under_way.get(key := (owner, entry.key))

        def steps() -> Steps[Result]:
            if twin:  # the same program, whose outcomes the record is about to have
                yield twin
            return (yield from self._judged(entry, stopwatch, owner))

        future = self._judge.dispatcher.follow(steps())
        if not twin:
            self._under_way[key] = future
            future.add_done_callback(lambda _: self._under_way.pop(key, None))
        return future

    def recall(self, attempts: Sequence[Attempt]) -> Iterator[Result | None]:
        """Each one's result at once, unless that takes a run."""
        for start in range(0, len(attempts), _KEYS_A_QUERY):
            entries = [self._entry(each) for each in attempts[start : start + _KEYS_A_QUERY]]
            for entry, filed in zip(entries, self._read(entries), strict=True):
                yield self._result(entry, filed.kept)

    def result_from(self, attempt: Attempt, kept: Kept) -> Result | None:
        """Its result by these outcomes alone, if they are enough."""
        entry = self._entry(attempt)
        return self._result(entry, kept) if entry.first_limit or not kept.is_retimed else None

    def rerun(self, attempt: Attempt) -> Future[Proposed | None]:
        """The outcomes of a fresh run, which do not count. None if it could not be judged."""
        entry = self._entry(attempt)
        fresh = entry._replace(job=replace(entry.job, bypass_cache=True))

        def steps(owner: Owner | None) -> Steps[Proposed | None]:
            outcomes = yield from self._run(fresh, Kept(), None, owner)
            result = yield from self._concluded(fresh, Kept(), outcomes, owner)
            if result.undecided or self._has_changed(entry):
                return None
            kept = entry.lasting(outcomes, result)
            return Proposed(self.basis(attempt.event), self._stamp(entry.job), kept)

        return self._judge.dispatcher.follow(steps(OWNER.get()))

    def answer(self, job: Job) -> Outcome:
        """What a package's own grader says, since it too has a say in an entry's verdict."""
        (case,), languages = job.cases, self._judge.contest.languages
        rules = rules_digest(job.rules, Timing(origin=LimitOrigin.GIVEN), languages)
        key = digest(entry_key(job.program, job.program.language, languages, rules), case.digest)
        while not (filed := self.record.outcomes.read([key])[0]).kept.outcomes:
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
        contest = self._judge.contest
        rules = rules_digest(suite.rules, suite.event.timing, contest.languages)
        cases = case_digests(suite, rules, contest, self.record.outcomes, self._notify)
        return Filing(rules, cases)

    def _entry(self, attempt: Attempt) -> _Entry:
        suite, (rules, cases) = self._judge.suite(attempt.event), self.filing(attempt.event)
        job = replace(suite.job(attempt.program), cases=suite.cases)
        key = entry_key(job.program, attempt.program.language, self._judge.contest.languages, rules)
        return _Entry(attempt, suite, job, key, cases)

    def _read(self, entries: Sequence[_Entry]) -> list[Filed]:
        retimed = {entry.key for entry in entries if entry.first_limit}
        found = self.record.outcomes.read([entry.key for entry in entries], retimed)
        for entry, filed in zip(entries, found, strict=True):
            if filed.stamps - {self._stamp(entry.job)}:
                self.elsewhere.add(entry.attempt.program.file)
        return found

    def _result(self, entry: _Entry, kept: Kept) -> Result | None:
        if untimely(entry.attempt):
            return self._judge.submit(entry.attempt).result()
        if (outcomes := entry.whole(kept)) is None:
            return None
        result = self._judge.score(entry.attempt, entry.suite, outcomes)
        if not result.only_checker_failed:
            return result
        return replace(result, provoked=True) if kept.provoked else None

    def _judged(self, entry: _Entry, watch: Stopwatch | None, owner: Owner | None) -> Steps[Result]:
        """If the same program is judged twice at once, the first to be written stands for both."""
        ((kept, _, version),), outcomes = self._read([entry]), None
        while True:
            if outcomes is None:
                outcomes = yield from self._run(entry, kept, watch, owner)
            result = yield from self._concluded(entry, kept, outcomes, owner)
            found = entry.lasting(outcomes, result)
            new = {name: each for name, each in found.outcomes.items() if name not in kept.outcomes}
            if (not new and found.provoked <= kept.provoked) or self._has_changed(entry):
                return result
            added = replace(found, outcomes=new)
            writing = self.record.outcomes.add(entry.key, version, self._stamp(entry.job), added)
            if (yield from result_of(writing)):
                return result
            ((kept, _, version),) = self._read([entry])
            outcomes = entry.whole(kept)

    def _run(
        self, entry: _Entry, kept: Kept, stopwatch: Stopwatch | None, owner: Owner | None
    ) -> Steps[tuple[Outcome, ...]]:
        with acting_for(owner):
            return result_of(self._judge.dispatcher.submit(entry.job, stopwatch, entry.known(kept)))

    def _concluded(
        self, entry: _Entry, kept: Kept, outcomes: tuple[Outcome, ...], owner: Owner | None
    ) -> Steps[Result]:
        """Blame was settled when the judge first failed, unless it has now failed elsewhere."""
        pairs = zip(outcomes, entry.known(kept), strict=True) if kept.provoked else ()
        provoked = kept.provoked and all(was for now, was in pairs if now.verdict.undecided)
        return self._judge.concluded(entry.attempt, entry.suite, outcomes, owner, provoked=provoked)

    def _has_changed(self, entry: _Entry) -> bool:
        """Whether the event's judge may have read something other than what the key says."""
        if (plugin := entry.job.rules.plugin) and not plugin.is_unchanged():
            self.unkept.add(entry.attempt.event)
        return entry.attempt.event in self.unkept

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
