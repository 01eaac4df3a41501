"""The newer way of scoring: `secret` and its groups each have a maximum, and share it out."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from grader.errors import GradeError
from grader.files.yaml_values import YamlValue
from grader.model.groups import Aggregate, Awards, Group, Rejection, covers
from grader.model.points import ROUNDING
from grader.plugins.kattis.data import DataFolder
from grader.plugins.kattis.settings import CURRENT, Settings
from grader.plugins.kattis.values import choice, fields_of, first_of, number, words

_AGGREGATES = {"pass-fail": Aggregate.ALL, "sum": Aggregate.SUM, "min": Aggregate.MIN}


class _Scoring(NamedTuple):
    most: YamlValue | None
    aggregation: YamlValue | None
    requires: YamlValue | None


def scored_root(root: DataFolder, settings: Settings) -> Group:
    names = {*(folder.name for folder in root.walk()), *root.cases()}
    children = []
    for folder in root.children:
        assert isinstance(folder, DataFolder)
        if folder.name == "sample":
            children.append(Group(name="sample", children=(*folder.cases(),), stops=False))
        else:
            children.append(_group(folder, _most(folder, 100), "sum", names, settings))
    return Group(name="", children=tuple(children), stops=False, ignored="sample")


def _group(
    folder: DataFolder, most: float, usual: str, names: Collection[str], settings: Settings
) -> Group:
    scoring = _scoring(folder)
    others = [name for name in _AGGREGATES if name != usual]
    aggregate = _AGGREGATES[choice(scoring.aggregation, usual, *others)]
    members = list(_members(folder, settings))
    share = _share(folder, members, most, aggregate)
    children = (
        _group(each, _most(each, share), "pass-fail", names, settings)
        if isinstance(each, DataFolder)
        else each
        for each in members
    )
    group = Group(
        name=folder.name,
        children=tuple(children),
        requires=_requirements(folder, scoring.requires, names),
        aggregate=aggregate,
        least=0,
        most=most,
    )
    if aggregate is Aggregate.ALL:
        if most == math.inf:
            raise GradeError(f"{folder.where}: a pass-fail group needs a max_score")
        return replace(group, awards=Awards.FORBIDDEN)
    return replace(
        group,
        # One failed case makes a minimum 0, while a subgroup that fails may still have points.
        stops=aggregate is Aggregate.MIN and not group.subgroups,
        rejection=Rejection.NEVER,
        accept_score=share,
        awards=Awards.REQUIRED if share == math.inf else Awards.BOUNDED,
    )


def _members(folder: DataFolder, settings: Settings) -> Iterator[DataFolder | str]:
    """Since 2025-09, a folder with no settings is no group, and only keeps cases together."""
    for child in folder.children:
        if isinstance(child, DataFolder) and child.own is None and settings.version == CURRENT:
            yield from _members(child, settings)
        else:
            yield child


def _share(
    folder: DataFolder, members: list[DataFolder | str], most: float, aggregate: Aggregate
) -> float:
    """The maximum of each case, and of each group that gives none."""
    if aggregate is not Aggregate.SUM or most == math.inf:
        return most
    given = [
        _most(each, 0) for each in members if isinstance(each, DataFolder) and _scoring(each).most
    ]
    if sum(given) > most + ROUNDING:
        cause = f"its groups are worth {sum(given):g}, which is more than its own {most:g}"
        raise GradeError(f"{folder.where}: {cause}")
    return (most - sum(given)) / max(len(members) - len(given), 1)


def _most(folder: DataFolder, default: float) -> float:
    node = _scoring(folder).most
    return math.inf if node and node.name() == "unbounded" else number(node, default, 0)


def _scoring(folder: DataFolder) -> _Scoring:
    own = folder.own or {}
    drafted = fields_of(own.get("scoring"), "score", "aggregation", "require-pass", "require_pass")
    fields = {**drafted, **own}
    return _Scoring(
        first_of(fields, "max_score", "score"),
        first_of(fields, "score_aggregation", "aggregation"),
        first_of(fields, "require_pass", "require-pass"),
    )


def _requirements(
    folder: DataFolder, node: YamlValue | None, names: Collection[str]
) -> tuple[str, ...]:
    required = tuple(word.strip("/") for word in words(node))
    for name in required:
        comes_first = name.split("/") < folder.name.split("/") and not covers([name], folder.name)
        if node and name != "sample" and not (name and name in names and comes_first):
            node.fail(f"{node.key} names {name!r}, which is no earlier group")
    return required
