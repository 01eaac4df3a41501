"""Turns results and rulings into ranks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from grader.core.ranking import icpc
from grader.model import Contest, Ranking, Result, Ruling, Standing, Verdict, total

Score = TypeVar("Score", float, Fraction, tuple[float, ...])


def best_first(results: Iterable[Result]) -> dict[tuple[str, str], list[Result]]:
    """Results by contestant and event. The first of each list is the entry that counts."""
    entries: defaultdict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in results:
        entries[result.contestant or "", result.event].append(result)
    for own in entries.values():
        own.sort(key=_merit)
    return dict(entries)


def _merit(result: Result) -> tuple[object, ...]:
    """A sort key: most points first, then accepted, then judged, then the earliest."""
    return -result.points, result.verdict is not Verdict.ACCEPTED, result.pending, result.arrival


def standings(results: Iterable[Result], contest: Contest) -> tuple[Standing, ...]:
    """Each contestant's best entry per event counts, unless a ruling replaces it."""
    return Scoreboard().standings(results, contest)


class _Line(NamedTuple):
    """What one contestant's own results and rulings come to, before anyone is ranked."""

    results: list[Result]
    rulings: list[Ruling]
    standing: Standing
    score: tuple[float, ...]
    solves: Mapping[str, float]  # the time of each, by event


class Scoreboard:
    """Ranks one contest again and again, and works out only the lines that have changed."""

    def __init__(self) -> None:
        self._lines: dict[str, _Line] = {}

    def standings(self, results: Iterable[Result], contest: Contest) -> tuple[Standing, ...]:
        results_of: defaultdict[str, list[Result]] = defaultdict(list)
        for result in results:
            results_of[result.contestant or ""].append(result)
        rulings_of: defaultdict[str, list[Ruling]] = defaultdict(list)
        for ruling in contest.rulings:
            rulings_of[ruling.contestant].append(ruling)
        lines = {}
        for who in results_of | rulings_of:
            line = self._lines.get(who)
            if not line or (line.results, line.rulings) != (results_of[who], rulings_of[who]):
                line = _line(who, results_of[who], rulings_of[who], contest)
            lines[who] = line
        self._lines = lines
        firsts = {}
        # Somebody who is graded alone, as by `--contestant`, may not have been the first at all.
        if len(lines) > 1 or len(contest.contestants) > 1:
            firsts = icpc.first_solves({who: line.solves for who, line in lines.items()})
        return tuple(
            _placed(lines[who].standing, rank, firsts.get(who, ()))
            for rank, who in ranked({who: line.score for who, line in lines.items()})
        )


def _line(who: str, results: list[Result], rulings: list[Ruling], contest: Contest) -> _Line:
    entries = {event: own for (_, event), own in best_first(results).items()}
    ruled = {ruling.event: ruling for ruling in rulings}
    points = {event: own[0].points for event, own in entries.items()}
    points |= {event: ruling.points for event, ruling in ruled.items()}
    standing = Standing(0, who, total(points.values()), points)
    if contest.ranking is Ranking.POINTS:
        return _Line(results, rulings, standing, (standing.points,), {})
    tries, solves = {}, {}
    for event in sorted(points):
        tries[event], solve = icpc.counted(entries.get(event, ()), ruled.get(event), contest)
        if solve and solve.received:
            solves[event] = solve.received.timestamp()
    solved, penalty, last_solve = icpc.totals(tries.values(), contest.penalty)
    standing = replace(standing, solved=solved, penalty=penalty, tries=tries)
    return _Line(results, rulings, standing, (solved, -penalty, -last_solve), solves)


def _placed(standing: Standing, rank: int, firsts: Iterable[str]) -> Standing:
    marked = {event: replace(standing.tries[event], first=True) for event in firsts}
    return replace(standing, rank=rank, tries={**standing.tries, **marked})


def ranked(scores: Mapping[str, Score]) -> list[tuple[int, str]]:
    """Names with their ranks, best first. Equal scores share a rank: 1, 1, 3."""
    by_name = sorted(scores, key=lambda name: (name.casefold(), name))
    order = sorted(by_name, key=scores.__getitem__, reverse=True)
    first_place: dict[Score, int] = {}
    ranks = []
    for place, name in enumerate(order, 1):
        ranks.append((first_place.setdefault(scores[name], place), name))
    return ranks
