"""Turns results and rulings into ranks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from grader.model import Result, Ruling, Standing, Verdict, total

Score = TypeVar("Score", float, Fraction)


def best_first(results: Iterable[Result]) -> dict[tuple[str, str], list[Result]]:
    """Results by contestant and event. The first of each list is the entry that counts."""
    entries: defaultdict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in results:
        entries[result.contestant or "", result.event].append(result)
    for own in entries.values():
        own.sort(key=lambda result: (-result.points, result.verdict is not Verdict.ACCEPTED))
    return dict(entries)


def standings(results: Iterable[Result], rulings: Iterable[Ruling]) -> tuple[Standing, ...]:
    """Each contestant's best entry per event counts, unless a ruling replaces it."""
    points: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (contestant, event), own in best_first(results).items():
        points[contestant][event] = own[0].points
    for ruling in rulings:
        points[ruling.contestant][ruling.event] = ruling.points
    totals = {contestant: total(events.values()) for contestant, events in points.items()}
    return tuple(Standing(rank, who, totals[who], points[who]) for rank, who in ranked(totals))


def ranked(scores: Mapping[str, Score]) -> list[tuple[int, str]]:
    """Names with their ranks, best first. Equal scores share a rank: 1, 1, 3."""
    order = sorted(scores, key=lambda name: (-scores[name], name.casefold(), name))
    first_place: dict[Score, int] = {}
    ranks = []
    for place, name in enumerate(order, 1):
        ranks.append((first_place.setdefault(scores[name], place), name))
    return ranks
