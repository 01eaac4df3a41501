"""Decides which known mistake an entry has made. No hint is better than a wrong one."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set

from msgspec import Struct

from grader.model import Mistake, Result, Verdict

_LEAST_SHARED = 2  # one wrong output in common could be chance


class Behaviour(Struct, frozen=True):
    """How a program did, by the cases' names. `wrong` has the signatures of its wrong answers."""

    passed: frozenset[str]
    wrong: Mapping[str, str]
    groups: Mapping[str, str]


def behaviour(result: Result) -> Behaviour:
    passed, wrong, groups = set(), {}, {}
    for case, outcome in result.judged():
        if outcome.verdict is Verdict.ACCEPTED:
            passed.add(case.name)
        elif outcome.signature:
            wrong[case.name], groups[case.name] = outcome.signature, case.group
    return Behaviour(frozenset(passed), wrong, groups)


def best_hint(own: Behaviour, mistakes: Sequence[Mistake]) -> str:
    """The hint of the mistake that fits best. With no fit, or two that fit alike, it is nothing."""
    # One right answer where a mistake goes wrong rules that mistake out.
    possible = [each for each in mistakes if own.passed.isdisjoint(each.signatures)]
    fits: list[tuple[_Fit, str]] = []
    for mistake in possible:
        others = {case for each in possible if each is not mistake for case in each.signatures}
        if fit := _fit(own, mistake.signatures, others):
            fits.append((fit, mistake.hint))
    if not fits:
        return ""
    best, hint = max(fits, key=lambda pair: (pair[0].complete, len(pair[0].shared)))
    return hint if all(other == hint for fit, other in fits if fit == best) else ""


class _Fit(Struct, frozen=True):
    """How well a mistake fits an entry.

    `shared` are the cases on which the two give the same wrong output. The fit is `complete` if
    there is no case on which both are wrong and differ.
    """

    shared: frozenset[str]
    complete: bool


def _fit(own: Behaviour, known: Mapping[str, str], others: Set[str]) -> _Fit | None:
    """How the mistake with the `known` outputs fits, or None if the likeness could be chance.

    `others` are the cases that the other possible mistakes fail. A case on which the entry crashed,
    or passed a limit, says nothing either way.
    """
    comparable = known.keys() & own.wrong.keys()
    shared = frozenset(case for case in comparable if own.wrong[case] == known[case])
    outputs = {known[case] for case in shared}
    # The same wrong output elsewhere, as from never answering, shows a wider fault.
    elsewhere = {own.wrong[case] for case in own.wrong.keys() - known.keys()}
    if len(shared) < _LEAST_SHARED or not outputs.isdisjoint(elsewhere):
        return None
    if shared == comparable:
        return _Fit(shared, complete=True)
    # A second fault may change some of the outputs. One output, repeated, is then too little.
    if len(outputs) < _LEAST_SHARED:
        return None
    differing = comparable - shared
    agreeing_groups = Counter(own.groups[case] for case in shared)
    for case in differing:
        del agreeing_groups[own.groups[case]]
    agrees_in_a_group = max(agreeing_groups.values(), default=0) >= _LEAST_SHARED
    agrees_mostly = len(shared) > _LEAST_SHARED and len(shared) >= len(differing)
    others_explain_the_rest = differing <= others
    if agrees_in_a_group or agrees_mostly or others_explain_the_rest:
        return _Fit(shared, complete=False)
    return None
