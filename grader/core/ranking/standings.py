"""Turns results and rulings into ranks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from grader.core.loading import blamed_on
from grader.core.ranking.objectives import Comparer, compared
from grader.model import (
    Contest,
    History,
    Measure,
    Ranking,
    Report,
    Result,
    Ruling,
    Score,
    Standing,
    Status,
    Verdict,
    total,
)
from grader.model.objective import tells_value


def best_first(results: Iterable[Result]) -> dict[tuple[str, str], list[Result]]:
    """Results by contestant and event. If an entry counts, it is the first of its list."""
    entries: defaultdict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in results:
        entries[result.contestant or "", result.event].append(result)
    for own in entries.values():
        own.sort(key=_merit)
    return dict(entries)


def _merit(result: Result) -> tuple[object, ...]:
    """A sort key: most points first, then accepted, then judged, then the earliest."""
    is_failed = result.verdict is not Verdict.ACCEPTED
    return not result.counts, -result.points, is_failed, result.pending, result.arrival


def standings(results: Iterable[Result], contest: Contest) -> tuple[Standing, ...]:
    """Of all who have a profile, a ruling or a result that counts, but for the disqualified."""
    return Scoreboard().standings(results, contest)


def with_standings(report: Report) -> Report:
    """With the points that rest on others' results worked out too."""
    return Scoreboard().ranked(report)


class _Line(NamedTuple):
    """What one contestant's own results and rulings come to, before anyone is compared."""

    results: list[Result]
    rulings: list[Ruling]
    standing: Standing
    key: tuple[float, ...]
    entries: Mapping[str, list[Result]] = {}


class Scoreboard:
    """Ranks one contest again and again, and works out only the lines that have changed."""

    def __init__(self) -> None:
        self._lines: dict[str, _Line] = {}
        self._comparer = Comparer()

    def ranked(self, report: Report) -> Report:
        contest = report.contest
        results, bests = self._comparer.compare(report.results, contest, report.rivals)
        references = tuple(
            compared(each, contest.events[each.event], bests[each.event])
            if each.event in bests
            else each
            for each in report.references
        )
        standings = self.standings(results, contest)
        return replace(
            report, references=references, results=results, standings=standings, bests=bests
        )

    def standings(self, results: Iterable[Result], contest: Contest) -> tuple[Standing, ...]:
        results_of: defaultdict[str, list[Result]] = defaultdict(list)
        for result in results:
            if result.uncounted is None:
                results_of[result.contestant or ""].append(result)
        rulings_of: defaultdict[str, list[Ruling]] = defaultdict(list)
        for ruling in contest.rulings:
            rulings_of[ruling.contestant].append(ruling)
        people = contest.contestants.values()
        enrolled = [each.id for each in people if each.has_profile]
        apart = {each.id for each in people if each.status is not Status.RANKED}
        lines = {}
        with blamed_on(f"the ranking {contest.ranking}"):
            for who in dict.fromkeys([*results_of, *rulings_of, *enrolled]):
                if who in apart and contest.is_disqualified(who):
                    continue
                line = self._lines.get(who)
                if not line or (line.results, line.rulings) != (results_of[who], rulings_of[who]):
                    line = _line(who, results_of[who], rulings_of[who], contest, line)
                lines[who] = line
            self._lines = lines
            # Somebody who is graded alone, as by `--contestant`, may not be the first or the best.
            if len(lines) > 1 or len(contest.contestants) > 1:
                lines = lines | _compared(lines, contest, apart)
        keys = {who: line.key for who, line in lines.items()}
        rivals = {who: key for who, key in keys.items() if who not in apart}
        ranks = {who: rank for rank, who in ranked(rivals)}
        # The unranked stand where their scores put them, below those whom they tie with.
        order = [*ranks, *sorted(keys.keys() - rivals.keys())]
        order.sort(key=keys.__getitem__, reverse=True)
        return tuple(replace(lines[who].standing, rank=ranks.get(who)) for who in order)


def _line(
    who: str, results: list[Result], rulings: list[Ruling], contest: Contest, was: _Line | None
) -> _Line:
    """An event keeps the score that it `was` given, unless something in it has changed."""
    ruled = {ruling.event: ruling for ruling in rulings}
    entries: dict[str, list[Result]] = {event: [] for event in ruled}
    for result in sorted(results, key=attrgetter("arrival")):
        entries.setdefault(result.event, []).append(result)
    scores, earned = {}, {}
    for event, own in sorted(entries.items()):
        if was and was.rulings == rulings and was.entries.get(event) == own:
            scores[event], earned[event] = was.standing.scores[event], was.standing.earned[event]
            continue
        score = score_of(History(contest, event, own, ruled.get(event)))
        scores[event], earned[event] = score, score.points
        if contest.events[event].rules.objective and event not in ruled:
            earned[event] = max(score.points, *[each.own_points for each in own])
    return _Line(results, rulings, *_added_up(who, scores, earned, contest), entries)


def score_of(history: History) -> Score:
    """What the ranking makes of one contestant's results in one event."""
    contest, results = history.contest, history.results
    score, event = contest.ranker.score(history), contest.events[history.event]
    if not isinstance(score, Score):
        raise TypeError(f"score must return a Score, not {score!r}")
    if not isinstance(score.points, int):
        score = replace(score, points=total([score.points]))
    if history.ruling:
        return _as_ruled(score, history.ruling)
    if score.undecided is None and any(each.undecided or each.pending for each in results):
        score = replace(score, undecided=score.points != event.worth)
    if event.rules.objective and not score.is_merged:
        score = replace(score, measure=_public_measure(min(results, key=_merit), contest))
    return score


def _public_measure(result: Result, contest: Contest) -> Measure | None:
    """Every reader gets the same boards, so they have no sum with a hidden value in it."""
    cases = result.cases if result.bests else ()
    return result.measure if all(tells_value(contest.feedback, case) for case in cases) else None


def _compared(lines: Mapping[str, _Line], contest: Contest, guests: Set[str]) -> dict[str, _Line]:
    """The lines that change once the contestants are compared in each event."""
    if type(contest.ranker).compare is Ranking.compare:
        return {}
    fields: defaultdict[str, dict[str, Score]] = defaultdict(dict)
    for who, line in lines.items():
        for event, score in line.standing.scores.items():
            fields[event][who] = score
    changes: defaultdict[str, dict[str, Score]] = defaultdict(dict)
    for event, field in fields.items():
        for who, score in _compared_in(field, contest.ranker, guests).items():
            points = total([score.points])
            changes[who][event] = replace(score, points=points, undecided=field[who].undecided)
    changed = {}
    for who, scores in changes.items():
        results, rulings, standing, *_ = lines[who]
        scores = {**standing.scores, **scores}
        scores |= {each.event: _as_ruled(scores[each.event], each) for each in rulings}
        changed[who] = _Line(results, rulings, *_added_up(who, scores, standing.earned, contest))
    return changed


def _compared_in(field: Mapping[str, Score], ranker: Ranking, guests: Set[str]) -> dict[str, Score]:
    """A guest changes nobody else's score. Where tries count, comparing gives only stars."""
    rivals = {who: each for who, each in field.items() if who not in guests} if guests else field
    scores = dict(ranker.compare(rivals)) if rivals else {}
    for guest in () if ranker.counts_tries else field.keys() & guests:
        if score := ranker.compare({**rivals, guest: field[guest]}).get(guest):
            scores[guest] = score
    return scores


def _as_ruled(score: Score, ruling: Ruling) -> Score:
    """A ruling's points stand under any ranking. A text that is not about tries would hide them."""
    text = score.text if score.tries else ""
    return replace(
        score, points=total([ruling.points]), text=text, undecided=False, credits=(), measure=None
    )


def _added_up(
    who: str, scores: Mapping[str, Score], earned: Mapping[str, float], contest: Contest
) -> tuple[Standing, tuple[float, ...]]:
    """A standing that has no rank yet, and the key to rank it by."""
    ranker = contest.ranker
    totals = {name: total([n]) for name, n in ranker.totals(scores.values(), contest).items()}
    for name in (*ranker.columns, *ranker.least_wins):
        if name not in totals:
            raise ValueError(f"it names the total {name!r}, and gives only {', '.join(totals)}")
    key = tuple([-n if name in ranker.least_wins else n for name, n in totals.items()])
    points = total([each.points for each in scores.values()])
    shown = {name: totals[name] for name in ranker.columns}
    return Standing(0, who, points, shown, scores, earned), key


def ranked[Key: (float, Fraction, tuple[float, ...])](
    scores: Mapping[str, Key],
) -> list[tuple[int, str]]:
    """Names with their ranks, best first. Equal scores share a rank: 1, 1, 3."""
    by_name = sorted(scores, key=lambda name: (name.casefold(), name))
    order = sorted(by_name, key=scores.__getitem__, reverse=True)
    first_place: dict[Key, int] = {}
    ranks = []
    for place, name in enumerate(order, 1):
        ranks.append((first_place.setdefault(scores[name], place), name))
    return ranks
