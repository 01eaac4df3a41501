"""Works out which cases cannot count once another has failed. Where in doubt, they are run."""

from collections.abc import Iterator, Sequence

from grader.model.groups import Group, Rejection, covers


def stops_of(root: Group) -> dict[str, frozenset[str]]:
    """For each group, those whose later cases a failure of one of its own cases rules out."""
    stops = {}
    for path in _paths([root]):
        name = path[-1].name
        stops[name] = frozenset({*_ended_around(path), *_dependants(root, name)})
    return stops


def _paths(path: Sequence[Group]) -> Iterator[Sequence[Group]]:
    """The way from the root to each group."""
    yield path
    for subgroup in path[-1].subgroups:
        yield from _paths([*path, subgroup])


def _ended_around(path: Sequence[Group]) -> Iterator[str]:
    """The groups that end as a failure in the path's last group travels up towards the root."""
    inner: set[str] = set()
    for group in reversed(path):
        if group.ignored in inner:
            return
        names = _names(group)
        if group.stops:
            yield from names - inner
        if group.grader or group.any_accepted or group.rejection is Rejection.NEVER:
            return  # it may be accepted all the same
        inner = names


def _dependants(root: Group, failed: str) -> set[str]:
    """The groups that require the failed one, directly or not.

    A group can require only earlier ones, so one pass finds them all.
    """
    ended: set[str] = set()
    for group in root.walk():
        if group.requires and any(covers(group.requires, name) for name in (failed, *ended)):
            ended |= _names(group)
    return ended


def _names(group: Group) -> set[str]:
    return {each.name for each in group.walk()}
