"""All that has been sent, and how it stands."""

import secrets
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from threading import RLock

from msgspec.structs import replace

from grader.grading import Exhibit, as_ruled, pending_result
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
    counts: bool
    address: str = ""  # its sender's on the network, unless it was read from the folder
    state: State = State.QUEUED
    result: Result | None = None
    drawn: DrawnFeedback | None = None  # worked out when somebody first wants it
    runs: dict[str, Exhibit | None] = field(default_factory=dict)  # by case, as the jury asks

    @classmethod
    def of(cls, attempt: Attempt, address: str = "", *, counts: bool = True) -> "Submission":
        """An attempt's id outlasts a restart, and tells nothing of how many others there are."""
        identity = signature_of(attempt.program.file) if counts else secrets.token_hex(8)
        return cls(identity, attempt, counts, address)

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
        self._new_people: dict[str, Contestant] = {}
        self._attempts: dict[str, Submission] = {}
        self._by_owner: defaultdict[str, list[Submission]] = defaultdict(list)
        self._checks: defaultdict[str, deque[Submission]] = defaultdict(
            lambda: deque(maxlen=KEPT_CHECKS)
        )

    def add(self, submission: Submission) -> None:
        with self.lock:
            if not submission.counts:
                self._checks[submission.owner].append(submission)
                return
            self.newcomers.append(submission)
            if submission.attempt.event in self.contest.events:
                self._index(submission)
                self.version += 1

    def add_contestant(self, contestant: Contestant) -> None:
        """One who is known already stays as they are."""
        with self.lock:
            self._new_people.setdefault(contestant.id, contestant)
            if contestant.id not in self.contest.contestants:
                people = {contestant.id: contestant, **self.contest.contestants}
                self.contest = replace(self.contest, contestants=people)

    def forget_newcomers(self) -> None:
        """The folder is about to be read, and has them."""
        with self.lock:
            self.newcomers, self._new_people = [], {}

    def turn_to(self, contest: Contest, attempts: Iterable[Submission]) -> None:
        with self.lock:
            self.contest = replace(contest, contestants={**self._new_people, **contest.contestants})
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
            self.version += submission.counts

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

    def unranked_report(self) -> Report:
        """Its results are those that `grade events/` will give, once the queue is empty."""
        with self.lock:
            contest, references = self.contest, self.references
            results = [(each.attempt, each.result) for each in self._attempts.values()]
        return replace(report_of(contest, self._sandbox, results), references=references)

    def _index(self, submission: Submission) -> None:
        self._attempts[submission.id] = submission
        self._by_owner[submission.owner].append(submission)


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
