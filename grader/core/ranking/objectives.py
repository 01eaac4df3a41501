"""Works out the points of events with an objective, which rest on the best that anyone has done.

Nothing here is kept, and a result may be compared again, as it is for each kind of reader.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from grader.model import Contest, Event, Measure, Objective, Result, Status, Verdict, total
from grader.model.objective import WHOLE, Bests


class _Eligible(NamedTuple):
    """Who may set a best: ranked contestants, except in an event that a ruling decides for them."""

    ranked: Set[str]
    ruled: Set[tuple[str, str]]

    @classmethod
    def of(cls, contest: Contest) -> _Eligible:
        people = contest.contestants.values()
        ranked = {each.id for each in people if each.status is Status.RANKED}
        return cls(ranked, {(each.contestant, each.event) for each in contest.rulings})

    def admits(self, result: Result) -> bool:
        is_counted = result.uncounted is None and not result.pending
        who = result.contestant
        return is_counted and who in self.ranked and (who, result.event) not in self.ruled


def setting_the_best(results: Iterable[Result], contest: Contest) -> tuple[Result, ...]:
    return tuple(filter(_Eligible.of(contest).admits, results))


def bests_of(results: Iterable[Result], event: Event, earlier: Bests) -> Bests:
    """The best of their values, and of the `earlier` ones."""
    objective, bests = event.rules.objective, dict(earlier)
    assert objective
    for result in results:
        for name, value in _values(result, event):
            if value is not None and (name not in bests or objective.prefers(value, bests[name])):
                bests[name] = value
    return bests


def compared(result: Result, event: Event, bests: Bests) -> Result:
    """With the points that it earns beside these values. Its `own_points` stay as they were."""
    objective = event.rules.objective
    if not (objective and _stands(result, event)):
        return result
    by_case: tuple[float | None, ...] = ()
    if event.rules.measures_cases:
        values = [each.value for each in result.outcomes]
        by_case = tuple([bests.get(case.name) for case in result.cases])
        measure = Measure.of_cases(values, by_case)
        of_cases = [
            0 if value is None else objective.share(value, best)
            for value, best in zip(values, by_case, strict=True)
        ]
        shares = [_summed([of_cases[n] for n in group.places], event) for group in result.groups]
    elif result.value is not None:
        measure = Measure(result.value, bests.get(WHOLE))
        shares = [objective.share(measure.value, measure.best)] * len(result.groups)
    else:
        return result
    groups = [
        replace(group, points=total([group.worth * share]))
        for group, share in zip(result.groups, shares, strict=True)
    ]
    return replace(
        result,
        points=total([group.points for group in groups]),
        groups=tuple(groups),
        tree_points={},
        measure=measure,
        bests=by_case,
        unrivalled=result.own_points,
    )


def _stands(result: Result, event: Event) -> bool:
    """Whether its values count. The shortest program that is wrong is always the empty one."""
    if event.rules.objective is Objective.SHORTEST or result.ruling:
        return result.verdict is Verdict.ACCEPTED
    return not result.pending


def _values(result: Result, event: Event) -> list[tuple[str, float | None]]:
    if not _stands(result, event):
        return []
    if event.rules.measures_cases:
        return [(case.name, outcome.value) for case, outcome in result.judged()]
    # The jury may accept a file that came cut short, and that must cost the others nothing.
    is_excused = result.ruling and event.rules.objective is Objective.SHORTEST
    return [] if is_excused else [(WHOLE, result.value)]


def _summed(shares: Sequence[float], event: Event) -> float:
    if not shares:  # a pack has no case of this group
        return 0
    return sum(shares) / len(shares) if event.rules.each_case_scores else min(shares)


class _Field:
    """One event's entries, as they were last compared."""

    def __init__(self) -> None:
        self.bests: Bests = {}
        self._given: tuple[list[Result], list[Result], _Eligible] | None = None
        self._setters: dict[str, Result] = {}
        self._known: dict[str, tuple[Result, Result]] = {}
        self._compared: list[Result] = []

    def compare(
        self, results: list[Result], rivals: list[Result], eligible: _Eligible, event: Event
    ) -> list[Result]:
        if (given := (results, rivals, eligible)) != self._given:
            self._take([*filter(eligible.admits, results), *rivals], event)
            self._given, self._compared = given, [self._of(each, event) for each in results]
        return self._compared

    def _take(self, setters: Sequence[Result], event: Event) -> None:
        earlier, self._setters = self._setters, {each.file: each for each in setters}
        # A best can only get worse if one of those that it was taken from has gone or changed.
        if [*earlier.values()] == [*map(self._setters.get, earlier)]:
            bests = bests_of((r for r in setters if r.file not in earlier), event, self.bests)
        else:
            bests = bests_of(setters, event, {})
        if bests != self.bests:
            self.bests, self._known = bests, {}

    def _of(self, result: Result, event: Event) -> Result:
        known = self._known.get(result.file)
        if not known or known[0] is not result:
            known = self._known[result.file] = result, compared(result, event, self.bests)
        return known[1]


class Comparer:
    """Compares one contest's results again and again, and redoes only what a new best touches."""

    def __init__(self) -> None:
        self._fields: defaultdict[str, _Field] = defaultdict(_Field)

    def compare(
        self, results: tuple[Result, ...], contest: Contest, rivals: Iterable[Result] = ()
    ) -> tuple[tuple[Result, ...], Mapping[str, Bests]]:
        """The results with their points, and the bests by event, which `rivals` may set too."""
        events = contest.events_with_objective
        if not events:
            return results, {}
        own, others, eligible = _by_event(results), _by_event(rivals), _Eligible.of(contest)
        for name, event in events.items():
            own[name] = self._fields[name].compare(own[name], others[name], eligible, event)
        in_turn = {name: iter(each) for name, each in own.items()}
        bests = {name: self._fields[name].bests for name in events}
        return tuple([next(in_turn[each.event]) for each in results]), bests


def _by_event(results: Iterable[Result]) -> defaultdict[str, list[Result]]:
    found = defaultdict(list)
    for each in results:
        found[each.event].append(each)
    return found
