"""Makes a tree of groups from a testset's points, policies and dependencies."""

import math
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from msgspec.structs import replace

from grader import Case
from grader.formats import Aggregate, Awards, Group, Rejection, total
from grader.plugins.polygon.descriptor import Element
from grader.plugins.polygon.tests import UNGROUPED, Test, group_name

_EACH_TEST, _COMPLETE_GROUP = "each-test", "complete-group"


class Scoring(NamedTuple):
    """`cases` are in the order of the tree. Each has the checker's full score as its argument."""

    root: Group
    cases: list[Case]
    points: Mapping[str, float]
    has_points: bool = True

    @property
    def unbounded(self) -> bool:
        return math.isinf(self.root.worth)


def read_scoring(
    testset: Element, tests: Sequence[Test], *, in_percent: bool, may_award: bool
) -> Scoring:
    """Points that are all 0 are no points, unless a tool `may_award` its own."""
    declared = {group_name(each.needed("name")): each for each in testset.all("groups/group")}
    given = [test.points for test in tests if test.points is not None]
    given += [each.number("points") for each in declared.values() if each.get("points")]
    if not (any(given) or (given and may_award)):
        names = tuple(test.case.name for test in tests)
        root = Group(name="", children=names, aggregate=Aggregate.ALL, most=1)
        cases = [_placed(test.case, "", 100 if in_percent else None) for test in tests]
        return Scoring(replace(root, rejection=Rejection.FIRST), cases, {"": 1}, has_points=False)
    is_grouped = any(test.group for test in tests)
    members: dict[str, list[Test]] = {}
    for test in tests:
        name = group_name(test.group) or UNGROUPED
        members.setdefault(name if is_grouped else "", []).append(test)
    groups = [_group(name, own, declared.get(name)) for name, own in members.items()]
    if not any(group.worth for group in groups):  # so all points are the checker's to give
        groups = [replace(group, awards=Awards.FREE) for group in groups]
    groups = _after_their_dependencies(groups, testset)
    cases = [
        _placed(test.case, group.name, _full_score(group, test, in_percent))
        for group in groups
        for test in members[group.name]
    ]
    whole = Group(name="", children=tuple(groups), stops=False, rejection=Rejection.NEVER)
    root = replace(whole if is_grouped else groups[0], wants_every_case=True)
    points = {group.name: group.worth for group in groups} if root.worth < math.inf else {"": 0}
    return Scoring(root, cases, {name: total([worth]) for name, worth in points.items()})


def _group(name: str, tests: Sequence[Test], declared: Element | None) -> Group:
    scores = {test.case.name: test.points or 0 for test in tests}
    group = Group(
        name=name,
        children=tuple(scores),
        stops=False,
        rejection=Rejection.NEVER,
        case_scores=scores,
        awards=Awards.BOUNDED,
    )
    if declared is None:
        return group
    dependencies = declared.all("dependencies/dependency")
    requires = tuple(group_name(each.needed("group")) for each in dependencies)
    if declared.choice("points-policy", _EACH_TEST, _COMPLETE_GROUP) == _EACH_TEST:
        return replace(group, requires=requires)
    worth = declared.number("points") if declared.get("points") else sum(scores.values())
    whole = replace(group, requires=requires, case_scores={}, accept_score=worth)
    return replace(whole, aggregate=Aggregate.MIN, stops=True)


def _after_their_dependencies(groups: Sequence[Group], testset: Element) -> list[Group]:
    """Polygon lets a group depend on a later one. Their order is kept where none does."""
    places = {group.name: place for place, group in enumerate(groups)}
    known = {*places, *(group_name(each.get("name")) for each in testset.all("groups/group"))}
    for group in groups:
        for name in set(group.requires) - known:
            testset.fail(f"has the group {group.name} depend on {name}, which is no group")
    graph = TopologicalSorter(
        {places[g.name]: [places[name] for name in g.requires if name in places] for g in groups}
    )
    try:
        graph.prepare()
    except CycleError as error:
        circle = ", ".join(groups[place].name for place in error.args[1][1:])
        testset.fail(f"has groups that depend on each other: {circle}")
    ordered: list[Group] = []
    ready: list[int] = []
    while ready := sorted([*ready, *graph.get_ready()]):
        ordered.append(groups[place := ready.pop(0)])
        graph.done(place)
    return ordered


def _full_score(group: Group, test: Test, in_percent: bool) -> float | None:
    if group.awards is Awards.FREE:
        return None
    return 100 if in_percent else group.score_of(test.case.name)


def _placed(case: Case, group: str, full_score: float | None) -> Case:
    args = () if full_score is None else (str(full_score),)
    return case.changed(group=group, validator_args=args)
