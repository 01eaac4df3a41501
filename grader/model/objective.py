"""What an event may ask of its entries beyond being right, and how their raw values compare."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from msgspec import Struct

from grader.model.case import Case
from grader.model.schedule import FeedbackLevel

LARGEST_VALUE = 1e300  # so that a sum of them is still finite
WHOLE = ""  # in place of a case's name, for a value that is the whole entry's

Bests = Mapping[str, float]  # one event's best values, by case


class Objective(StrEnum):
    MIN = "min"
    MAX = "max"
    SHORTEST = "shortest"

    @property
    def is_judged(self) -> bool:
        """Whether the raw values come from judging, and are not the programs' sizes."""
        return self is not Objective.SHORTEST

    def prefers(self, value: float, other: float) -> bool:
        return value > other if self is Objective.MAX else value < other

    def share(self, own: float, best: float | None) -> float:
        """The part of the points that a value earns. One that sets no best may yet beat it."""
        if best is None or not self.prefers(best, own):
            return 1
        if not (own and best) or (own < 0) != (best < 0):
            return 0
        return own / best if abs(own) < abs(best) else best / own


class Measure(Struct, frozen=True):
    """An entry's raw value beside the best one, which is None while nobody has set any."""

    value: float
    best: float | None = None
    cases: int | None = None  # how many it is the sum of, if that is not all

    @classmethod
    def of_cases(
        cls, values: Iterable[float | None], bests: Iterable[float | None]
    ) -> Measure | None:
        """Both sums are over the cases that have a value, so that the two can be compared."""
        pairs = list(zip(values, bests, strict=True))
        if not (own := [value for value, _ in pairs if value is not None]):
            return None
        known = [best for value, best in pairs if value is not None and best is not None]
        best = tidy(sum(known)) if len(known) == len(own) else None
        return cls(tidy(sum(own)), best, len(own) if len(own) < len(pairs) else None)


def tidy(value: float) -> float:
    """Without the noise that arithmetic leaves in a float, and whole numbers as such."""
    if value.is_integer() and abs(value) <= 2**53:
        return int(value)
    return float(f"{value:.15g}")


def tells_value(level: FeedbackLevel, case: Case) -> bool:
    """A program can spell a hidden input in its raw value, so only full feedback shows that."""
    return level is FeedbackLevel.FULL or (level is FeedbackLevel.PUBLIC and not case.hidden)
