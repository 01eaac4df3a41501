"""Turns results and rulings into ranks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from grader.model import Result, Ruling, Standing, total

Score = TypeVar("Score", float, Fraction)


def standings(results: Iterable[Result], rulings: Iterable[Ruling]) -> tuple[Standing, ...]:
    """Each contestant's best entry per event counts, unless a ruling replaces it."""
    points: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for result in results:
        best = points[result.contestant or ""]
        best[result.event] = max(result.points, best.get(result.event, result.points))
    for ruling in rulings:
        points[ruling.contestant][ruling.event] = ruling.points
    totals = {contestant: total(events.values()) for contestant, events in points.items()}
    return tuple(Standing(rank, who, totals[who], points[who]) for rank, who in ranked(totals))


def ranked(scores: Mapping[str, Score]) -> list[tuple[int, str]]:
    """Names with their ranks, best first. Equal scores share a rank: 1, 1, 3."""
    order = sorted(scores, key=lambda name: (-scores[name], name.casefold(), name))
    first: dict[Score, int] = {}
    return [(first.setdefault(scores[name], place), name) for place, name in enumerate(order, 1)]
