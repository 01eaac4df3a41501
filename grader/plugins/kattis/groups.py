"""Makes a tree of groups from the folders of `data/`, by the older or the newer way of scoring."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from grader.model import Program
from grader.model.groups import Aggregate, Awards, Group, Rejection
from grader.plugins.kattis.data import NEW_SCORING_KEYS, OLD_SCORING_KEYS, DataFolder
from grader.plugins.kattis.settings import LEGACY, Settings
from grader.plugins.kattis.subtasks import scored_root
from grader.plugins.kattis.values import (
    Fields,
    arguments,
    choice,
    first_of,
    number,
    number_in,
    words,
)

_AGGREGATES = {
    "sum": Aggregate.SUM,
    "avg": Aggregate.AVG,
    "min": Aggregate.MIN,
    "max": Aggregate.MAX,
}
_REJECTIONS = {
    "worst_error": Rejection.WORST,
    "no_errors": Rejection.WORST,
    "first_error": Rejection.FIRST,
    "always_accept": Rejection.NEVER,
}
_SWITCHES = ("ignore_sample", "accept_if_any_accepted")


def read_groups(
    root: DataFolder, settings: Settings, grader: Callable[[], Program | None]
) -> Group:
    """The root of the tree. Drafts use either way of scoring, so a package's keys decide."""
    written = [folder.own for folder in root.walk() if folder.own]
    old = [node for own in written if (node := first_of(own, *OLD_SCORING_KEYS))]
    new = [node for own in written if (node := first_of(own, *NEW_SCORING_KEYS))]
    if new and old:
        new[0].fail(f"{new[0].key} cannot be mixed with {old[0].key}, as in {old[0].file}")
    if new and not settings.is_scoring:
        new[0].fail(f"{new[0].key} is only for a problem of the type scoring")
    if settings.is_scoring and (new or (settings.version != LEGACY and not old)):
        return scored_root(root, settings)
    group = _old_group(root, settings, grader)
    if settings.is_scoring:
        return group
    # Whatever its groups make of each other, a pass-fail problem is all or nothing.
    return Group(name="", children=(group,), aggregate=Aggregate.ALL, most=settings.points)


def _old_group(
    folder: DataFolder, settings: Settings, grader: Callable[[], Program | None]
) -> Group:
    fields = folder.settings
    children = (
        _old_group(child, settings, grader) if isinstance(child, DataFolder) else child
        for child in folder.children
    )
    group = Group(
        name=folder.name,
        children=tuple(children),
        stops=choice(fields.get("on_reject"), "break", "continue") == "break",
    )
    if settings.is_scoring:
        group = _with_scores(group, fields, settings)
    if choice(fields.get("grading"), "default", "custom") == "default":
        return _with_default_grader(group, fields)
    program = grader() or fields["grading"].fail("grading is custom, and graders/ has no program")
    return replace(group, grader=program, grader_args=arguments(fields.get("grader_flags")))


def _with_scores(group: Group, fields: Fields, settings: Settings) -> Group:
    least, most = -math.inf, math.inf
    if node := fields.get("range"):
        if len(words(node)) != 2:
            node.fail("range must be two numbers, as in: 0 100")
        least, most = (number_in(node, word, -math.inf, math.inf) for word in words(node))
    return replace(
        group,
        accept_score=number(fields.get("accept_score"), 1),
        reject_score=number(fields.get("reject_score"), 0),
        awards=Awards.FREE if settings.validator_scores else Awards.FORBIDDEN,
        least=least,
        most=most,
    )


def _with_default_grader(group: Group, fields: Fields) -> Group:
    """Of two modes that conflict, the later counts."""
    flags = words(fields.get("grader_flags"))
    for flag in flags:
        if flag in _AGGREGATES:
            group = replace(group, aggregate=_AGGREGATES[flag])
        elif flag in _REJECTIONS:
            group = replace(group, rejection=_REJECTIONS[flag])
        elif flag not in _SWITCHES:
            known = ", ".join([*_AGGREGATES, *_REJECTIONS, *_SWITCHES])
            fields["grader_flags"].fail(f"the default grader has no flag {flag!r}, only {known}")
    ignores_sample = "ignore_sample" in flags and not group.name
    any_accepted = "accept_if_any_accepted" in flags
    return replace(group, any_accepted=any_accepted, ignored="sample" if ignores_sample else None)
