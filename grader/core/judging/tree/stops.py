"""Works out which cases cannot count once another has failed. Where in doubt, they are run."""

from collections.abc import Iterator, Sequence

from grader.core.scheduling.stops import Stops
from grader.model.groups import Aggregate, Group, Rejection, covers


def stops_of(root: Group) -> Stops:
    at_failure = {}
    for path in _paths([root]):
        name = path[-1].name
        if ended := frozenset({*_ended_around(path), *_dependants(root, name)}):
            at_failure[name] = ended
    # These go on after a wrong answer, for the sake of the feedback, unless that would take long.
    at_timeout = any(g.keeps_points and g.aggregate is Aggregate.MIN for g in root.walk())
    return Stops(at_timeout, at_failure)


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
