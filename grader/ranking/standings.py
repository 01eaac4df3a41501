"""Turns results and rulings into ranks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from grader.model import Contest, Ranking, Result, Standing, Tries, Verdict, total
from grader.model.stamps import arrival_order
from grader.ranking import icpc

Score = TypeVar("Score", float, Fraction, tuple[int, int, int])


def best_first(results: Iterable[Result]) -> dict[tuple[str, str], list[Result]]:
    """Results by contestant and event. The first of each list is the entry that counts."""
    entries: defaultdict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in results:
        entries[result.contestant or "", result.event].append(result)
    for own in entries.values():
        own.sort(key=_merit)
    return dict(entries)


def _merit(result: Result) -> tuple[object, ...]:
    came = arrival_order(result.file, result.received)
    return -result.points, result.verdict is not Verdict.ACCEPTED, result.pending, came


def standings(results: Iterable[Result], contest: Contest) -> tuple[Standing, ...]:
    """Each contestant's best entry per event counts, unless a ruling replaces it."""
    points: defaultdict[str, dict[str, float]] = defaultdict(dict)
    entries = best_first(results)
    for (contestant, event), own in entries.items():
        points[contestant][event] = own[0].points
    for ruling in contest.rulings:
        points[ruling.contestant][ruling.event] = ruling.points
    totals = {contestant: total(events.values()) for contestant, events in points.items()}
    if contest.ranking is Ranking.POINTS:
        return tuple(Standing(rank, who, totals[who], points[who]) for rank, who in ranked(totals))
    tries: defaultdict[str, dict[str, Tries]] = defaultdict(dict)
    for (contestant, event), each in icpc.tries(entries, contest).items():
        tries[contestant][event] = each
    scores = {}
    for who in tries:
        solved, penalty, last_solve = icpc.totals(tries[who].values(), contest.penalty)
        scores[who] = solved, -penalty, -last_solve
    return tuple(
        Standing(rank, who, totals[who], points[who], scores[who][0], -scores[who][1], tries[who])
        for rank, who in ranked(scores)
    )


def ranked(scores: Mapping[str, Score]) -> list[tuple[int, str]]:
    """Names with their ranks, best first. Equal scores share a rank: 1, 1, 3."""
    by_name = sorted(scores, key=lambda name: (name.casefold(), name))
    order = sorted(by_name, key=scores.__getitem__, reverse=True)
    first_place: dict[Score, int] = {}
    ranks = []
    for place, name in enumerate(order, 1):
        ranks.append((first_place.setdefault(scores[name], place), name))
    return ranks
