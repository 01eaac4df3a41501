"""Sums a program's outcomes up into a verdict and points. No other code works a score out."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.core.judging.size import size_of
from grader.core.judging.suites import Suite
from grader.core.judging.tree.tally import Tally
from grader.core.judging.tree.walking import Grader, TreeWalk
from grader.core.languages.base import Language
from grader.model import (
    Attempt,
    Delivery,
    Event,
    Group,
    GroupScore,
    Objective,
    Outcome,
    Program,
    Result,
    Verdict,
    failed,
    signature_of,
    total,
)
from grader.model.objective import tidy
from grader.model.points import ROUNDING


def untimely(attempt: Attempt) -> Outcome | None:
    """The outcome of every case, for an attempt that came too late to be run, or may have."""
    if attempt.time_problem:
        return failed(Verdict.UNAVAILABLE, attempt.time_problem, general=True)
    return failed(Verdict.LATE, attempt.lateness, general=True) if attempt.lateness else None


def score(
    suite: Suite,
    attempt: Attempt,
    language: Language,
    outcomes: tuple[Outcome, ...],
    ask_grader: Grader,
) -> Result:
    """An attempt's result, from its outcome on each of the suite's cases."""
    if attempt.contestant:
        outcomes = suite.shared(outcomes)
    first = next((outcome for outcome in outcomes if outcome.verdict.failed), None)
    note = first.message if first and first.general else ""
    # Most attempts fare like an earlier one, and then share its sums.
    fared = note, *[(each.verdict, each.score, each.award) for each in outcomes]
    if summed := suite.sums.get(fared):
        summed = replace(summed, outcomes=outcomes)
    else:
        summed = _scaled(_summed(suite, outcomes, first, note, ask_grader), suite.event)
        if summed.outcomes == outcomes and not suite.has_grader:
            suite.sums[fared] = replace(summed, outcomes=())
    result = replace(
        summed,
        contestant=attempt.contestant,
        language=language.name,
        file=attempt.program.file,
        sha256=attempt.program.sha256,
        received=attempt.received,
        uncounted=attempt.uncounted,
    )
    if suite.rules.objective is Objective.SHORTEST:
        result = _as_golf(result, size_of(attempt.program, suite.event))
    if first and _ignores_input(result):
        return _with_advice(result, _way_in(suite.rules.delivery, language, attempt.program))
    return result


def _as_golf(result: Result, size: int | None) -> Result:
    """Only a right program earns anything, or it would pay to leave the hard cases out."""
    if result.verdict is Verdict.ACCEPTED:
        return replace(result, value=size)
    groups = tuple(replace(each, points=0) for each in result.groups)
    return replace(result, value=size, points=0, groups=groups, tree_points={})


def _summed(
    suite: Suite,
    outcomes: tuple[Outcome, ...],
    first: Outcome | None,
    note: str,
    ask_grader: Grader,
) -> Result:
    """All of a result that follows from its outcomes, of which `first` is the first to fail."""
    event = suite.event.unscaled
    result = Result(
        contestant=None,
        event=suite.event.name,
        language="",
        file="",
        verdict=first.verdict if first else Verdict.ACCEPTED,
        points=0,
        groups=(),
        cases=suite.cases,
        outcomes=outcomes,
        note=note,
    )
    # A fault of the whole program is not put to the event's own way of summing up.
    trees = (suite.flat_tree,) if result.note else (suite.tree, suite.flat_tree)
    for root in trees:
        walk = TreeWalk({case.name: outcome for case, outcome in result.judged()}, ask_grader)
        if tally := walk.tally(root):  # or else only cases that do not count were asked for
            break
    parts = [
        GroupScore(name, worth, total([walk.points.get(name, 0)]), False, suite.places[name])
        for name, worth in event.points.items()
    ]
    if tally and not root.keeps_points:
        result = _as_tallied(result, event, root, walk, tally)
        result = replace(result, tree_points=_tree_points(result, event, walk))
        parts = _adding_up(parts, result, event)
    groups = tuple(replace(each, passed=_is_full(each, result)) for each in parts)
    return replace(result, groups=groups, points=total(each.points for each in groups))


def _scaled(result: Result, event: Event) -> Result:
    """In the points that the contest gives the event. Its own have decided the verdict."""
    if event.own_points is None:
        return result
    groups = []
    for each in result.groups:
        worth = event.points.get(each.name, event.worth)
        share = each.points / each.worth if each.worth else 0
        groups.append(replace(each, worth=worth, points=total([worth * share])))
    scale = event.worth / event.unscaled.worth
    return replace(
        result,
        groups=tuple(groups),
        points=total(each.points for each in groups),
        tree_points={name: points * scale for name, points in result.tree_points.items()},
    )


def _as_tallied(result: Result, event: Event, root: Group, walk: TreeWalk, tally: Tally) -> Result:
    """With the root's verdict, where that is more than the first failure."""
    points = total([tally.points]) if tally.accepted else 0
    result = replace(result, outcomes=tuple(walk.outcomes.values()), group_points=walk.points)
    counted = [each for case, each in result.failures() if case.group != root.ignored]
    is_raw = event.rules.judges_values
    if is_raw and tally.accepted:  # the sum is a raw value, and the points wait for the others'
        # Where the least wins, a failure that costs nothing would be the best answer of all.
        if counted and not any(each.reject_score > 0 for each in root.walk()):
            return replace(result, verdict=counted[0].verdict, passes=False)
        result, points = replace(result, value=tidy(tally.points)), event.worth
    result = replace(result, points=points, passes=tally.accepted)
    verdict, note = tally.verdict, ""
    has_no_full_points = event.unbounded or event.withheld  # or none that these cases can earn
    is_flawed = counted and (has_no_full_points or is_raw or root.wants_every_case)
    if tally.accepted and (is_flawed or (points < event.worth and not has_no_full_points)):
        earned_nothing = result.failures() and not points
        verdict = _first_verdict(counted, result) if earned_nothing else Verdict.PARTIALLY_ACCEPTED
    elif verdict is Verdict.NOT_RUN:  # it requires a group that does not itself count
        verdict = _first_verdict(counted, result)
    if verdict.failed and not result.failures():
        note = "every case is accepted, and their scores come to less than the full points"
    return replace(result, verdict=verdict, note=note)


def _first_verdict(counted: Sequence[Outcome], result: Result) -> Verdict:
    return (counted[0] if counted else result.failures()[0][1]).verdict


def _tree_points(result: Result, event: Event, walk: TreeWalk) -> dict[str, float]:
    """Unlike the groups' these are not rounded, so thirds from several attempts make a whole."""
    points = {name: walk.points.get(name, 0) for name in event.subtasks or event.points}
    adds_up = result.passes and abs(sum(points.values()) - result.points) < ROUNDING
    return points if adds_up else {}


def _adding_up(parts: list[GroupScore], result: Result, event: Event) -> list[GroupScore]:
    """The groups with what each earned, or one for all where those do not add up."""
    if not result.passes:
        return [replace(each, points=0) for each in parts]
    if total(each.points for each in parts) == result.points:
        return parts
    return [GroupScore("", event.worth, result.points, False, (*range(len(result.cases)),))]


def _is_full(part: GroupScore, result: Result) -> bool:
    accepted = part.places and all(result.outcomes[place].score == 1 for place in part.places)
    return bool(accepted) and part.points >= total([part.worth])


def _ignores_input(result: Result) -> bool:
    """Whether it printed one thing throughout, which may have been right for some cases.

    Hidden cases are left out, or by what it prints there it could ask us about their input.
    """
    public = [(case, outcome) for case, outcome in result.judged() if not case.hidden]
    failures = [(case, outcome) for case, outcome in public if outcome.verdict.failed]
    wrong_outputs = {outcome.printed for _, outcome in failures}
    if len(wrong_outputs) != 1 or "" in wrong_outputs:
        return False
    if len(failures) == 1 and len(public) != 2:
        return False
    # Where the last number is judged, the signature is of that, less any label.
    _, wrong = failures[0]
    for case, outcome in public:
        if outcome.verdict is Verdict.ACCEPTED:
            right = case.expect is not None and signature_of(" ".join(case.expect.split()))
            if right not in (wrong.printed, wrong.signature):
                return False
    return len({case.data for case, _ in public}) > 1


def _way_in(delivery: Delivery, language: Language, program: Program) -> str:
    """How to get at the input, for a program that may have missed it."""
    variable = delivery.variable
    if not (variable or delivery.file) or (
        variable and language.variable_binder(program.source, variable)
    ):
        return ""
    ways = []
    if variable and language.binds_variables:
        ways.append(f"assign a literal array to {variable}")
    if delivery.file:
        ways.append(f"read {delivery.file}")
    if delivery.stdin:
        ways.append("read stdin")
    unbound = f"the input comes in {variable}, which {language.name} cannot be given"
    return ", or ".join(ways) or unbound


def _with_advice(result: Result, advice: str) -> Result:
    if not advice:
        return result
    note = f"it gives one output for every input: {advice}"
    outcomes = [
        replace(outcome, message=f"{outcome.message}; {note}") if outcome.signature else outcome
        for outcome in result.outcomes
    ]
    return replace(result, note=note, outcomes=tuple(outcomes))
