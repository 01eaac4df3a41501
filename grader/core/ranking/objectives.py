"""Works out the points of events with an objective, which rest on the best that anyone has done.

Nothing here is kept, and a result may be compared again, as it is for each kind of reader.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from grader.model import Contest, Event, Measure, Objective, Result, Status, Verdict, total
from grader.model.objective import WHOLE, Bests


def setting_the_best(results: Iterable[Result], contest: Contest) -> Iterator[Result]:
    """Those of ranked contestants that count, and that no ruling on their event replaces."""
    ruled = {(each.contestant, each.event) for each in contest.rulings}
    ranked = {who for who, each in contest.contestants.items() if each.status is Status.RANKED}
    for each in results:
        is_counted = each.uncounted is None and (each.contestant, each.event) not in ruled
        if is_counted and each.contestant in ranked:
            yield each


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
    return [(WHOLE, result.value)]


def _summed(shares: Sequence[float], event: Event) -> float:
    if not shares:  # a pack has no case of this group
        return 0
    return sum(shares) / len(shares) if event.rules.each_case_scores else min(shares)


class _Field:
    """One event's entries, as they were last compared."""

    def __init__(self) -> None:
        self.bests: Bests = {}
        self._setters: dict[str, Result] = {}
        self._known: dict[str, tuple[Result, Result]] = {}

    def take(self, setters: Sequence[Result], event: Event) -> None:
        earlier, self._setters = self._setters, {each.file: each for each in setters}
        # A best can only get worse if one of those that it was taken from has gone or changed.
        if [*earlier.values()] == [*map(self._setters.get, earlier)]:
            bests = bests_of((r for r in setters if r.file not in earlier), event, self.bests)
        else:
            bests = bests_of(setters, event, {})
        if bests != self.bests:
            self.bests, self._known = bests, {}

    def compared(self, result: Result, event: Event) -> Result:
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
        events = {name: each for name, each in contest.events.items() if each.rules.objective}
        if not events:
            return results, {}
        setters: defaultdict[str, list[Result]] = defaultdict(list)
        for each in (*setting_the_best(results, contest), *rivals):
            if not each.pending:
                setters[each.event].append(each)
        fields = {name: self._fields[name] for name in events}
        for name, field in fields.items():
            field.take(setters[name], events[name])
        scored = [
            fields[each.event].compared(each, events[each.event]) if each.event in events else each
            for each in results
        ]
        return tuple(scored), {name: field.bests for name, field in fields.items()}
