"""All that has been sent, and how it stands."""

import secrets
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from threading import RLock

from msgspec.structs import replace

from grader.grading import Exhibit, as_ruled, pending_result, placed
from grader.model import Attempt, Contest, Contestant, Report, Result, signature_of
from grader.model.stamps import arrival_order
from grader.plugins.server.live.feedback import DrawnFeedback

KEPT_CHECKS = 10  # for each person


class State(StrEnum):
    QUEUED = "queued"
    JUDGING = "judging"
    DONE = "done"


@dataclass(eq=False)
class Submission:
    """An attempt, or a check, which never counts. While it is judged again, it keeps its result."""

    id: str
    attempt: Attempt
    is_attempt: bool
    address: str = ""  # its sender's on the network, unless it was read from the folder
    state: State = State.QUEUED
    result: Result | None = None
    drawn: DrawnFeedback | None = None  # worked out when somebody first wants it
    runs: dict[str, Exhibit | None] = field(default_factory=dict)  # by case, as the jury asks
    input: str | None = None  # its sender's own, which a check runs on in place of the cases

    @classmethod
    def of(cls, attempt: Attempt, address: str = "", *, is_attempt: bool = True) -> Submission:
        """An attempt's id outlasts a restart, and tells nothing of how many others there are."""
        identity = signature_of(attempt.program.file) if is_attempt else secrets.token_hex(8)
        return cls(identity, attempt, is_attempt, address)

    @property
    def owner(self) -> str:
        return self.attempt.contestant or ""


class SubmissionTable:
    """The attempts and checks, in memory. `version` grows whenever the standings may have changed.

    Whoever changes it, or a `Submission` in it, holds `lock`. `newcomers` are the attempts that
    came since the folder was last read.
    """

    def __init__(self, contest: Contest, sandbox: str) -> None:
        self.lock, self.version, self.edits = RLock(), 0, 0
        self.contest, self._sandbox = contest, sandbox
        self.references: tuple[Result, ...] = ()
        self.newcomers: list[Submission] = []
        self._own_versions: Counter[str] = Counter()
        self._new_people: dict[str, Contestant] = {}
        self._attempts: dict[str, Submission] = {}
        self._by_owner: defaultdict[str, list[Submission]] = defaultdict(list)
        self._checks: defaultdict[str, deque[Submission]] = defaultdict(
            lambda: deque(maxlen=KEPT_CHECKS)
        )

    def add_check(self, attempt: Attempt, address: str, own_input: str | None) -> Submission:
        check = Submission.of(attempt, address, is_attempt=False)
        check.input = own_input
        with self.lock:
            self._checks[check.owner].append(check)
        return check

    def add_attempt(self, attempt: Attempt, address: str) -> Submission:
        """If an edit has just left no room for it, it is only among the `newcomers`."""
        with self.lock:
            found = as_placed_in(self.contest, attempt)
            self.newcomers.append(submission := Submission.of(found or attempt, address))
            if found:
                self._index(submission)
                self._changed(submission.owner)
            return submission

    def add_contestant(self, contestant: Contestant) -> None:
        """Of one who is known already, only a new profile and a started clock are taken."""
        with self.lock:
            who = contestant.id
            self._new_people[who] = _merged(self._new_people.get(who), contestant)
            known = self.contest.contestants.get(who)
            if (merged := _merged(known, contestant)) != known:
                people = {**self.contest.contestants, who: merged}
                self.contest = replace(self.contest, contestants=people)
                self._changed(who)

    def with_new_people(self, contest: Contest) -> Contest:
        """A reading of the folder, with what the server has written into profiles since."""
        with self.lock:
            known = contest.contestants
            new = {who: _merged(known.get(who), each) for who, each in self._new_people.items()}
        return replace(contest, contestants={**known, **new})

    def version_for(self, owner: str | None) -> object:
        """Changes with one contestant's own results, or with none named, with anybody's."""
        return (self._own_versions[owner], self.references) if owner else self.version

    def forget_newcomers(self) -> None:
        """The folder is about to be read, and has them."""
        with self.lock:
            self.newcomers, self._new_people = [], {}

    def turn_to(self, contest: Contest, attempts: Iterable[Submission]) -> None:
        with self.lock:
            self.contest = self.with_new_people(contest)
            self._attempts, self._by_owner = {}, defaultdict(list)
            for each in attempts:
                self._index(each)
            self.edits += 1
            self.set_references(())

    def set_references(self, results: Iterable[Result]) -> None:
        with self.lock:
            self.references = tuple(results)
            self.version += 1

    def record(self, submission: Submission, result: Result) -> None:
        with self.lock:
            submission.result, submission.drawn, submission.runs = result, None, {}
            if submission.is_attempt:
                self._changed(submission.owner)

    def attempt(self, identity: str) -> Submission | None:
        return self._attempts.get(identity)

    def attempts(self, owner: str | None = None) -> list[Submission]:
        """The newest first."""
        with self.lock:
            found = [*(self._attempts.values() if owner is None else self._by_owner.get(owner, ()))]
        found.sort(key=lambda s: arrival_order(s.attempt.program.file, s.attempt.received))
        return found[::-1]

    def checks(self, owner: str | None = None) -> list[Submission]:
        with self.lock:
            owners = list(self._checks) if owner is None else [owner]
            return [each for who in owners for each in self._checks.get(who, ())]

    def result(self, submission: Submission) -> Result | None:
        """With any ruling on it."""
        result = submission.result
        return as_ruled([result], self.contest)[0] if result else None

    def unranked_report(self, owner: str | None = None) -> Report:
        """Its results are those that `grade events/` will give, once the queue is empty."""
        with self.lock:
            contest, references = self.contest, self.references
            own = self._by_owner.get(owner, ()) if owner else self._attempts.values()
            results = [(each.attempt, each.result) for each in own]
        return replace(report_of(contest, self._sandbox, results), references=references)

    def _changed(self, owner: str) -> None:
        self.version += 1
        self._own_versions[owner] += 1

    def _index(self, submission: Submission) -> None:
        self._attempts[submission.id] = submission
        self._by_owner[submission.owner].append(submission)


def as_sent(attempt: Attempt) -> Attempt:
    return Attempt(attempt.contestant, attempt.event, attempt.program, attempt.received)


def as_placed_in(contest: Contest, attempt: Attempt) -> Attempt | None:
    """What a reading of the folder will make of an attempt that the server took, if it takes it."""
    found = placed(contest, as_sent(attempt)) if attempt.event in contest.events else None
    return found if isinstance(found, Attempt) else None


def _merged(known: Contestant | None, new: Contestant) -> Contestant:
    if not known:
        return new
    has_profile = known.has_profile or new.has_profile
    return replace(known, started=known.started or new.started, has_profile=has_profile)


def report_of(
    contest: Contest, sandbox: str, results: Sequence[tuple[Attempt, Result | None]]
) -> Report:
    """With the rulings applied, and no standings."""
    contest = replace(contest, attempts=tuple(attempt for attempt, _ in results))
    return Report(
        contest=contest,
        sandbox=sandbox,
        executed=0,
        cached=0,
        references=(),
        results=as_ruled((each or pending_result(attempt) for attempt, each in results), contest),
        standings=(),
    )
