"""Sees that the event which a format gives can be judged."""

from collections import Counter
from collections.abc import Mapping, Sequence

from grader.core.loading import Plugins
from grader.model import Blob, Case, Event, Limits, Objective, Program, Rules
from grader.model.problem import LEAST_LIMIT, MOST_LIMITS


def check_types(event: object) -> None:
    """Raises TypeError for a slip in the format's code, which would otherwise show far from it."""
    if not isinstance(event, Event):
        raise TypeError("read must return an Event")
    wanted = {
        "title must be a str": isinstance(event.title, str),
        "cases must be a list of Case": _all(event.cases, Case),
        "references must be a list of folder.program(...)": _all(event.references, Program),
        "statements must be a dict of str": _are_statements(event.statements),
        "points must be a dict of numbers": event.points and _by_name(event.points, int, float),
        "rules must be Rules, with Limits": isinstance(event.rules, Rules)
        and isinstance(event.rules.limits, Limits),
        "objective must be an Objective": isinstance(event.rules, Rules)
        and isinstance(event.rules.objective, Objective | None),
    }
    for rule, holds in wanted.items():
        if not holds:
            raise TypeError(f"the event's {rule}")
    data = [part for case in event.cases for part in (case.data, case.answer) if part is not None]
    if not _all(data, Blob):
        raise TypeError("a case's input and expect must be a str, or folder.text(...)")


def _all(values: object, *kinds: type) -> bool:
    return isinstance(values, Sequence) and all(isinstance(each, kinds) for each in values)


def _by_name(values: object, *kinds: type) -> bool:
    return isinstance(values, Mapping) and _all([*values.values()], *kinds)


def _are_statements(values: object) -> bool:
    """A mapping of the format's own may convert each one on demand, which grading never needs."""
    return _by_name(values, str) if isinstance(values, dict) else isinstance(values, Mapping)


def fault_of(event: Event, plugins: Plugins) -> str:
    """What would make its verdicts wrong, or let a stranger's code out of the sandbox."""
    rules = event.rules
    if not (event.cases or event.batches or event.withheld):
        return "has no case, so nothing could be judged"
    for name, count in Counter(case.name for case in event.cases).most_common(1):
        if count > 1:
            return f"has {count} cases named {name!r}"
    if not (event.groups or "" in event.points):
        for group in {case.group for case in event.cases} - event.points.keys():
            return f"has no points for the group {group!r}"
        filled = {case.group for case in event.cases} | {batch.group for batch in event.batches}
        for group in () if event.withheld else event.points.keys() - filled:
            return f"has points for the group {group!r}, which has no case"
    for key, most in MOST_LIMITS.items():
        value = getattr(rules.limits, key)
        if not (isinstance(value, int | float) and LEAST_LIMIT <= value <= most):
            return f"has a {key} limit of {value!r}, which must be from {LEAST_LIMIT} to {most:,}"
    if rules.plugin and not event.trusted:
        return f"has a plugin, which the format {event.format} is not trusted to bring"
    if not rules.checker and rules.compare not in plugins.comparisons:
        return f"needs the comparison {rules.compare}, which no plugin here gives"
    if rules.checker and rules.checker not in plugins.checkers:
        return f"needs the checker {rules.checker}, which no plugin here gives"
    if rules.measures_cases and event.groups:
        return f"has the objective {rules.objective} and a tree of groups, so it needs a validator"
    if rules.validation and not rules.checker:
        return "has a validator, and no checker to run it"
    return ""
