"""A graded contest, with its standings."""

from collections.abc import Mapping

from msgspec import Struct

from grader.model.contest import Contest
from grader.model.result import Result
from grader.model.solutions import LimitOrigin


class Tries(Struct, frozen=True):
    """How a contestant stands in one event, by the ICPC's rules."""

    judged: int  # the attempts that count, a solve among them
    waiting: int  # those before any solve whose verdict is not known
    minute: int | None = None  # of the solve
    first: bool = False  # whether nobody solved the event sooner


class Standing(Struct, frozen=True):
    """A contestant's place, with the points that count from each event.

    `solved`, `penalty` and `tries` are filled in under ICPC ranking.
    """

    rank: int
    contestant: str
    points: float
    events: Mapping[str, float]
    solved: int = 0
    penalty: int = 0
    tries: Mapping[str, Tries] = {}


class Mark(Struct, frozen=True):
    """What a program got."""

    verdict: str
    points: float


class Place(Struct, frozen=True):
    """Where a contestant stood. `solved` and `penalty` are known under ICPC ranking."""

    rank: int
    points: float
    solved: int | None = None
    penalty: int | None = None


class Changes(Struct, frozen=True):
    """What differs from an earlier report, each as it was and is. None is absence."""

    results: Mapping[str, tuple[Mark | None, Mark | None]]  # by file
    places: Mapping[str, tuple[Place | None, Place | None]]  # by contestant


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
    changes: Changes | None = None

    @property
    def failing_references(self) -> list[Result]:
        return [result for result in self.references if result.reference_failures()]

    @property
    def provisional(self) -> bool:
        """A pack lacks cases, a limit may be a guess, and a failing reference casts doubt."""
        events = self.contest.events.values()
        if any(each.withheld or each.timing.origin is LimitOrigin.PENDING for each in events):
            return True
        return bool(self.failing_references) or any(each.undecided for each in self.results)
