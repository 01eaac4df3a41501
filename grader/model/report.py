"""A graded contest, with its standings."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from grader.model.contest import Contest
from grader.model.objective import Bests
from grader.model.ranking import Score
from grader.model.result import Result
from grader.model.solutions import LimitOrigin


class Standing(Struct, frozen=True):
    """A contestant's place. `points` add up their `scores`, which go by event."""

    rank: int | None  # None for one who is unranked
    contestant: str
    points: float
    totals: Mapping[str, float]  # one for each of the ranking's columns
    scores: Mapping[str, Score]
    earned: Mapping[str, float]  # by event, out of its worth, before any comparison with others

    @property
    def undecided(self) -> list[str]:
        """The events in which the score may yet rise, since we could not judge or may not tell."""
        return [event for event, score in self.scores.items() if score.undecided]


class Mark(Struct, frozen=True, omit_defaults=True):
    """What a program got. The JSON report has these keys."""

    verdict: str
    points: int | float  # so that a whole number is read back as one
    value: int | float | None = None  # under an objective, as is the next
    best: int | float | None = None


class Place(Struct, frozen=True):
    """Where a contestant stood, with the totals that the standings showed."""

    rank: int | None
    points: int | float
    totals: Mapping[str, int | float]


class Changes(Struct, frozen=True):
    """What differs from an earlier report, each as it was and is. None is absence."""

    results: Mapping[str, tuple[Mark | None, Mark | None]]  # by file
    places: Mapping[str, tuple[Place | None, Place | None]]  # by contestant


class Request(Struct, frozen=True):
    """What the command line asks of a report."""

    by: str = "overall"  # the kind of standings
    contestant: str | None = None  # if only one is graded
    events: tuple[str, ...] = ()  # those that it names; with none, all are graded
    all_events: frozenset[str] = frozenset()
    output: Path | None = None
    earlier_files: frozenset[str] = frozenset()  # those that a report left in that folder


class Report(Struct, frozen=True, kw_only=True):
    """A graded contest."""

    contest: Contest
    sandbox: str
    executed: int
    cached: int
    references: tuple[Result, ...]
    results: tuple[Result, ...]
    standings: tuple[Standing, ...]
    request: Request = Request()
    changes: Changes | None = None
    bests: Mapping[str, Bests] = {}  # for each event that has an objective
    rivals: tuple[Result, ...] = ()  # of contestants whom it leaves out, who may set those

    @property
    def failing_references(self) -> list[Result]:
        return [result for result in self.references if result.reference_failures()]

    @property
    def provisional(self) -> bool:
        """A pack lacks cases, a limit may be a guess, and a failing reference casts doubt."""
        events = self.contest.counted_events.values()
        if any(each.withheld or each.timing.origin is LimitOrigin.PENDING for each in events):
            return True
        if any(not self.contest.events[each.event].practice for each in self.failing_references):
            return True
        return any(each.undecided and each.counts for each in self.results)

    @property
    def unjudged(self) -> list[Result]:
        """The results that count, and that have no verdict yet."""
        return [each for each in self.results if each.counts and (each.pending or each.undecided)]

    @property
    def is_final(self) -> bool:
        return self.contest.final and not self.unjudged
