"""Weighs runs of tokens by how few contestants have them, and scores two programs by that."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

_WHOLE = 1000  # the weight of the rarest run; whole numbers add up the same in any order
_FEW = 4  # so few may have copied from each other, even where they are most of the field
_STOCK = 4  # boilerplate weighs so many times less

_LEAST_SCORE = 0.6
_LEAST_RUNS = 50
_LEAST_WEIGHT = 12 * _WHOLE
# A tiny field says little of what is common, so a pair must also share this, divided by its size.
_SMALL_FIELD_WEIGHT = 140 * _WHOLE
# Twins are programs with this share of all their runs in common. They need fewer runs and weight.
_TWINS_SHARE, _TWINS_RUNS, _TWINS_WEIGHT = 0.9, 40, 4 * _WHOLE


class Likeness(NamedTuple):
    score: float  # from 0 to 1
    is_flagged: bool


class Field:
    """The programs of all contestants in one language, each as a set of runs."""

    def __init__(
        self,
        programs: Mapping[str, Iterable[frozenset[int]]],
        given: frozenset[int],
        stock: frozenset[int],
    ) -> None:
        self.owned = {name: frozenset().union(*own) for name, own in programs.items()}
        # Contestants with the very same code count once, or a large ring would hide itself.
        distinct = set(self.owned.values())
        counts = Counter(run for runs in distinct for run in runs)
        rarity = {count: _rarity(count, len(distinct)) for count in set(counts.values())}
        self.weights = {
            run: 0 if run in given else rarity[count] // (_STOCK if run in stock else 1)
            for run, count in counts.items()
        }
        self._given = given
        self._least_weight = max(_LEAST_WEIGHT, _SMALL_FIELD_WEIGHT / max(2, len(distinct)))
        self._totals: dict[frozenset[int], int] = {}

    def likeness(self, first: frozenset[int], second: frozenset[int]) -> Likeness:
        shared = first & second
        less, more = sorted((self._total(first), self._total(second)))
        # It leans to the smaller program, so that padding a copy does less to hide it.
        score = self._weigh(shared) / less * (less / more) ** 0.25 if less else 0.0
        if score < _LEAST_SCORE:
            return Likeness(score, is_flagged=False)
        own = (first | second) - self._given
        if len(shared & own) >= _TWINS_SHARE * len(own):
            return Likeness(score, self.could_tell(shared))
        return Likeness(score, self._is_beyond(shared, _LEAST_RUNS, self._least_weight))

    def could_tell(self, shared: frozenset[int]) -> bool:
        """Whether this is more than two short or obvious solutions have in common."""
        return self._is_beyond(shared, _TWINS_RUNS, _TWINS_WEIGHT)

    def _is_beyond(self, shared: frozenset[int], runs: int, weight: float) -> bool:
        return len(shared - self._given) >= runs and self._weigh(shared) >= weight

    def _total(self, runs: frozenset[int]) -> int:
        if runs not in self._totals:
            self._totals[runs] = self._weigh(runs)
        return self._totals[runs]

    def _weigh(self, runs: Iterable[int]) -> int:
        return sum(map(self.weights.__getitem__, runs))


def _rarity(count: int, distinct: int) -> int:
    """Whole for a run that at most a pair has, and nothing for one that most have."""
    if count > max(_FEW, distinct / 2) or count == distinct == _FEW:
        return 0
    field = distinct + 2  # or a run that both of two entries have would weigh nothing
    return round(_WHOLE * math.log(field / max(count, 2)) / math.log(field / 2))
