"""Goes through a tree of groups in order, and sums each one up."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from grader.core.judging.tree.tally import Tally, summed_up
from grader.model import Award, Outcome, Verdict, failed
from grader.model.groups import Awards, Group, covers
from grader.model.points import ROUNDING

Grader = Callable[[Group, Sequence[Tally]], Tally]


class TreeWalk:
    """Scores one program's outcomes. A case that `outcomes` lacks is passed over.

    Afterwards `outcomes` shows what a validator marked down, and any fault of the package's.
    `points` has what each group earned.
    """

    def __init__(self, outcomes: Mapping[str, Outcome], ask_grader: Grader) -> None:
        self.outcomes = dict(outcomes)
        self.points: dict[str, float] = {}
        self._passed = {name: each.verdict is Verdict.ACCEPTED for name, each in outcomes.items()}
        self._ask_grader = ask_grader

    def tally(self, group: Group) -> Tally | None:
        """A group's verdict and points, or None if it has no case."""
        unmet = (not ok and covers(group.requires, name) for name, ok in self._passed.items())
        if group.requires and any(unmet):
            self._passed |= {name: False for name in self._passed if covers([group.name], name)}
            tally = Tally(Verdict.NOT_RUN, 0)
        elif children := self._counted(group):
            tally = self._summed_up(group, children)
        else:
            return None
        self.points[group.name] = tally.points
        return tally

    def _counted(self, group: Group) -> list[Tally]:
        children = []
        for child in group.children:
            tally = self.tally(child) if isinstance(child, Group) else self._case(group, child)
            if isinstance(child, Group) and child.name == group.ignored:
                self.points[child.name] = 0
            elif tally is not None:
                children.append(tally)
                if _is_left_open(group, tally) or (group.stops and not tally.accepted):
                    break
        return children

    def _summed_up(self, group: Group, children: Sequence[Tally]) -> Tally:
        if _is_left_open(group, children[-1]):
            return Tally(children[-1].verdict, 0)
        try:
            tally = (self._ask_grader if group.grader else summed_up)(group, children)
            in_range = group.least - ROUNDING <= tally.points <= group.most + ROUNDING
            if tally.accepted and not in_range:
                bounds = f"{group.least:g} to {group.most:g}"
                raise ValueError(f"its score of {tally.points:g} is not within {bounds}")
        except ValueError as error:
            first = next(name for name in self.outcomes if covers([group.name], name))
            return self._fault(first, f"data/{group.name} cannot be scored: {error}")
        return tally

    def _case(self, group: Group, name: str) -> Tally | None:
        outcome = self.outcomes.get(name)
        if outcome is None:
            return None
        worth = group.score_of(name)
        if outcome.verdict is not Verdict.ACCEPTED:
            if outcome.award and group.awards in (Awards.BOUNDED, Awards.REQUIRED):
                return self._fault(name, "the output validator scored a case that it rejected")
            # A case may be worth infinity, and nothing of that must come to nothing.
            earned = outcome.score * worth if outcome.score else 0
            return Tally(outcome.verdict, group.reject_score + earned)
        try:
            points = _points(group, worth, outcome.award)
        except ValueError as error:
            return self._fault(name, f"the output validator {error}")
        if group.awards is Awards.BOUNDED and points < worth - ROUNDING:
            told = f"it earns {points:g} of the case's {worth:g}"
            self.outcomes[name] = replace(
                outcome,
                verdict=Verdict.PARTIALLY_ACCEPTED,
                score=points / worth,
                message=told,
            )
        return Tally(Verdict.ACCEPTED, points)

    def _fault(self, case: str, cause: str) -> Tally:
        fault = failed(Verdict.JUDGE_ERROR, cause, public="it could not be scored")
        self.outcomes[case] = replace(fault, checker_failed=True)
        return Tally(Verdict.JUDGE_ERROR, 0)


def _is_left_open(group: Group, child: Tally) -> bool:
    return not group.keeps_points and child.verdict.undecided


def _points(group: Group, worth: float, award: Award | None) -> float:
    """What an accepted case earns. Raises ValueError for an award that its group forbids."""
    if award is None and group.awards is Awards.REQUIRED:
        raise ValueError("wrote no score.txt, which a group with no maximum needs")
    if award is None or group.awards is Awards.IGNORED:
        return worth
    if group.awards is Awards.FORBIDDEN:
        raise ValueError(f"gave a score, which data/{group.name} does not take")
    if award.is_share and group.awards is Awards.REQUIRED:
        raise ValueError("wrote score_multiplier.txt, in a group with no maximum")
    points = award.amount * worth if award.is_share else award.amount
    if points < 0 and group.awards is not Awards.FREE:
        raise ValueError(f"gave a score of {points:g}, which is below 0")
    if points > worth + ROUNDING and group.awards is Awards.BOUNDED:
        raise ValueError(f"gave a score of {points:g}, to a case worth {worth:g}")
    return points
