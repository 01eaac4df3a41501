"""Puts the jury's verdict on an attempt in place of the judge's."""

from collections.abc import Iterable

from msgspec.structs import replace

from grader.model import AttemptRuling, Contest, Event, Result, RuledAs, Verdict


def as_ruled(results: Iterable[Result], contest: Contest) -> tuple[Result, ...]:
    """The results with the rulings on attempts applied.

    The cases keep their outcomes, so that it stays plain what was overruled.
    """
    if not (rulings := contest.rulings_by_file):
        return tuple(results)
    return tuple(
        _overruled(each, ruling, contest.events[each.event])
        if (ruling := rulings.get(each.file)) and ruling.overrules and not each.pending
        else each
        for each in results
    )


def _overruled(result: Result, ruling: AttemptRuling, event: Event) -> Result:
    accepted = ruling.verdict is RuledAs.ACCEPTED
    reason_in_one_line = " ".join(ruling.reason.split())
    note = f"the jury {ruling.verdict} it: {reason_in_one_line}"
    verdict = Verdict.ACCEPTED if accepted else Verdict.RULE_BROKEN
    result = replace(result, verdict=verdict, note=note, hint="", ruling=ruling.reason)
    if accepted and (event.unbounded or event.rules.judges_values):
        return result  # there are no full points to give
    groups = (
        replace(each, points=each.worth if accepted else 0, passed=accepted)
        for each in result.groups
    )
    points = event.worth if accepted else 0
    return replace(result, points=points, groups=tuple(groups), tree_points={})
