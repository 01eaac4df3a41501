"""What a case or a group comes to, and how the built-in grader sums several up."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.model import Verdict
from grader.model.groups import Aggregate, Group, Rejection

_WORST_FIRST = (
    *(Verdict.RUNTIME_ERROR, Verdict.MEMORY_LIMIT, Verdict.TIME_LIMIT),
    *(Verdict.OUTPUT_LIMIT, Verdict.WRONG_ANSWER),
)


class Tally(NamedTuple):
    verdict: Verdict
    points: float

    @property
    def accepted(self) -> bool:
        return self.verdict is Verdict.ACCEPTED


def summed_up(group: Group, children: Sequence[Tally]) -> Tally:
    if group.aggregate is Aggregate.ALL:
        points = group.most if all(child.accepted for child in children) else 0
    else:
        points = group.aggregate.of([child.points for child in children])
    return Tally(_verdict(group, children), points)


def _verdict(group: Group, children: Sequence[Tally]) -> Verdict:
    rejected = [child.verdict for child in children if not child.accepted]
    if not rejected or group.rejection is Rejection.NEVER:
        return Verdict.ACCEPTED
    if group.any_accepted and len(rejected) < len(children):
        return Verdict.ACCEPTED
    if group.rejection is Rejection.WORST:
        return next((verdict for verdict in _WORST_FIRST if verdict in rejected), rejected[0])
    return rejected[0]
