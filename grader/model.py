"""The frozen values that flow from a contest's files to its reports."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

MIB = 1 << 20


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong-answer"
    RUNTIME_ERROR = "runtime-error"
    COMPILE_ERROR = "compile-error"
    TIME_LIMIT = "time-limit"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    RULE_BROKEN = "rule-broken"
    LATE = "late"
    UNAVAILABLE = "unavailable"
    JUDGE_ERROR = "judge-error"
    NOT_RUN = "not-run"

    @property
    def undecided(self) -> bool:
        """Whether the fault lies with us, so that nothing is known about the program."""
        return self in (Verdict.UNAVAILABLE, Verdict.JUDGE_ERROR)

    @property
    def failed(self) -> bool:
        return self not in (Verdict.ACCEPTED, Verdict.NOT_RUN)


class Limits(Struct, frozen=True):
    """What one case may use: CPU seconds, three sizes in MiB, and processes at one time."""

    time: float = 2
    memory: float = 256
    output: float = 8
    disk: float = 64
    processes: int = 32


class Delivery(Struct, frozen=True):
    """How a case's input reaches a program."""

    stdin: bool = True
    file: str | None = None
    variable: str | None = None


class Case(Struct, frozen=True):
    """One input. `expect` is None where the event's plugin judges, and `group` may be empty."""

    name: str
    input: str
    expect: str | None = None
    group: str = ""
    hidden: bool = False


class Batch(Struct, frozen=True):
    """An order for generated cases."""

    group: str
    count: int


class Program(Struct, frozen=True):
    """A source file. One that is not text has a `defect` in place of a source."""

    file: str
    language: str
    source: str
    defect: str = ""


class Mistake(Struct, frozen=True):
    """A known-wrong solution. A pack has no `program`, only the `signatures` of its failures."""

    name: str
    hint: str
    program: Program | None = None
    signatures: Mapping[str, str] = {}


class Rules(Struct, frozen=True):
    """All of an event that can change a case's verdict. `code` holds its plugin's files."""

    event: str
    delivery: Delivery
    compare: str
    limits: Limits
    code: Mapping[str, bytes]


class Event(Struct, frozen=True, kw_only=True):
    name: str
    folder: Path
    fixtures: Path
    title: str
    division: str | None
    number: int | None
    deadline: datetime | None
    points: Mapping[str, float]  # by group; a single number has the key ""
    rules: Rules
    cases: tuple[Case, ...]
    lines: Mapping[str, int]  # where each case stands in the fixtures
    public_data: Mapping[str, str]  # the files beside the fixtures that public cases use
    batches: tuple[Batch, ...]
    references: tuple[Program, ...]
    mistakes: tuple[Mistake, ...]
    statements: Mapping[str, str]  # Markdown by language code; English is "en"
    withheld: tuple[str, ...] | None  # in a pack, the groups whose hidden cases it lacks

    @property
    def worth(self) -> float:
        return total(self.points.values())

    def scoring_group(self, group: str) -> str:
        """The key of `points` that a case in this group counts towards."""
        return group if group in self.points else ""


class Contestant(Struct, frozen=True):
    """`id` is the folder's name, and `name` the one to display."""

    id: str
    name: str
    country: str | None = None
    group: str | None = None


class Entry(Struct, frozen=True):
    contestant: str
    event: str
    program: Program
    received: datetime | None = None


class Ruling(Struct, frozen=True):
    contestant: str
    event: str
    points: float
    reason: str


class Skipped(Struct, frozen=True):
    file: str
    reason: str


class Contest(Struct, frozen=True, kw_only=True):
    root: Path
    title: str
    seed: str | None
    user_groups: Mapping[str, int]
    rulings: tuple[Ruling, ...]
    events: Mapping[str, Event]
    contestants: Mapping[str, Contestant]
    entries: tuple[Entry, ...]
    skipped: tuple[Skipped, ...]


class Evidence(Struct, frozen=True):
    """What a program printed. It is kept only when someone is going to read it."""

    output: str
    errors: str
    transcript: tuple[tuple[str, str], ...] = ()  # ("judge" or "entry", line)


class Outcome(Struct, frozen=True):
    """How a program did on a case.

    `message` is one printable line. It may quote the case and the output, so a contestant must
    not see it for a hidden case, unless it is `general`: about the program and no case.
    `signature` is equal for answers that are wrong in the same way.
    """

    verdict: Verdict
    seconds: float = 0.0
    message: str = ""
    general: bool = False
    signature: str = ""
    evidence: Evidence | None = None


class Result(Struct, frozen=True, kw_only=True):
    """How a program did on an event. `outcomes` pairs up with `cases`.

    `note` is about the program as a whole and `hint` names a known mistake. Neither quotes a
    case, so both are safe to publish. A reference has no contestant.
    """

    contestant: str | None
    event: str
    language: str
    file: str
    verdict: Verdict
    points: float
    cases: tuple[Case, ...]
    outcomes: tuple[Outcome, ...]
    note: str = ""
    hint: str = ""

    def judged(self) -> Iterable[tuple[Case, Outcome]]:
        return zip(self.cases, self.outcomes, strict=True)

    def failures(self) -> list[tuple[Case, Outcome]]:
        return [pair for pair in self.judged() if pair[1].verdict.failed]


class Standing(Struct, frozen=True):
    """A contestant's place, with the points that count from each event."""

    rank: int
    contestant: str
    points: float
    events: Mapping[str, float]


class Report(Struct, frozen=True, kw_only=True):
    """A graded contest. `by` is the kind of standings that the user asked for."""

    contest: Contest
    sandbox: str
    executed: int
    cached: int
    references: tuple[Result, ...]
    results: tuple[Result, ...]
    standings: tuple[Standing, ...]
    by: str = "overall"

    @property
    def provisional(self) -> bool:
        """A pack lacks cases, and a reference that fails puts the fixtures in doubt."""
        if any(event.withheld for event in self.contest.events.values()):
            return True
        if any(
            o.verdict is not Verdict.UNAVAILABLE for r in self.references for _, o in r.failures()
        ):
            return True
        return any(o.verdict.undecided for result in self.results for o in result.outcomes)


def total(points: Iterable[float]) -> float:
    """A sum in which 0.1 + 0.2 ties with 0.3, and whole numbers print as such."""
    rounded = round(sum(points), 6)
    return int(rounded) if rounded == int(rounded) else rounded
