"""A way to rank contestants, with what it is given and what it gives."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from grader.model.objective import Measure
from grader.model.points import total
from grader.model.result import Result
from grader.model.schedule import FeedbackLevel
from grader.model.verdict import Verdict

if TYPE_CHECKING:
    from grader.model.contest import Contest, Ruling


class History(Struct, frozen=True):
    """One contestant's results in one event, as they came. With a ruling, there may be none."""

    contest: Contest
    event: str
    results: Sequence[Result]
    ruling: Ruling | None

    @property
    def points(self) -> float:
        """Those of the ruling, or else of the best result."""
        return self.ruling.points if self.ruling else max([each.points for each in self.results])

    @property
    def granted(self) -> bool:
        """Whether a ruling gives the event's full points."""
        if not self.ruling:
            return False
        return self.points > 0 and self.points >= self.contest.events[self.event].worth

    @property
    def solve(self) -> Result | None:
        """The first accepted result.

        A ruling of full points makes the last one the solve, if none is. Any other leaves none.
        """
        if self.ruling and not self.granted:
            return None
        last = self.results[-1] if self.ruling and self.results else None
        return next((each for each in self.results if each.verdict is Verdict.ACCEPTED), last)

    def minute(self, result: Result) -> int:
        """The minute in which it came, on its contestant's clock and less any pauses."""
        contestant = self.contest.contestants.get(result.contestant or "")
        return self.contest.schedule.minute(result.received, contestant)


class Tries(Struct, frozen=True):
    """The attempts that an event has taken. The JSON report has these fields as its keys."""

    judged: int  # the attempts that count, a solve among them
    waiting: int  # those before any solve whose verdict is not known
    minute: int | None = None  # of the solve
    first: bool = False  # whether nobody solved the event sooner


class Credit(Struct, frozen=True):
    """The points that one attempt gives a score, for one group of cases."""

    group: str
    points: float
    file: str  # the attempt's

    @property
    def shown_points(self) -> float:
        return total([self.points])


class Score(Struct, frozen=True):
    """What a contestant has in one event: a cell of the standings."""

    points: float
    value: Any = None  # whatever the ranking's `compare` or `totals` needs, such as a time
    text: str = ""  # shown in place of the points
    tries: Tries | None = None
    undecided: bool | None = None  # by default, while a verdict is open and points are missing
    credits: tuple[Credit, ...] = ()  # where its points come from, if not simply the best attempt
    measure: Measure | None = None  # the grader fills it in, where the public may see it

    @property
    def is_merged(self) -> bool:
        """Whether its points come from several attempts."""
        return len({each.file for each in self.credits}) > 1


class Ranking:
    """As it stands, it adds up each event's best result. A subclass changes only what differs."""

    rules = ""  # for the foot of a board, where {penalty} stands for the contest's
    legend = ""  # how to read a score's `text`
    columns: Sequence[str] = ("points",)  # the totals that are shown, the main one first
    least_wins: Collection[str] = ()  # the totals in which less is better
    counts_tries = False  # whether each score has `tries`
    gives_credits = False  # whether its scores have `credits`
    needs_times = False  # so that an attempt with no time is left undecided
    needs_start = False
    due_before_deadline = False  # whether the deadline's own moment is late
    feedback: str = FeedbackLevel.PUBLIC  # unless the contest says

    def score(self, history: History) -> Score:
        """What one contestant has earned by themselves, out of the event's worth.

        It is called again only when the history has changed.
        """
        return Score(history.points)

    def compare(self, scores: Mapping[str, Score]) -> Mapping[str, Score]:
        """Given everyone's score in one event, the new scores of those that depend on others'."""
        return {}

    def totals(self, scores: Collection[Score], contest: Contest) -> Mapping[str, float]:
        """The figures that rank one contestant, by name. Each breaks ties in those before it."""
        return {"points": sum([each.points for each in scores])}
