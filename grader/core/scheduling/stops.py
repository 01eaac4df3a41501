"""Which cases need not be run once another has failed, since they could earn nothing."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from grader.model import Case, Outcome, Verdict

NOT_RUN = Outcome(Verdict.NOT_RUN, message="an earlier case in its group ran out of time")
_RULED_OUT = Outcome(Verdict.NOT_RUN, message="an earlier case has failed")


class Stops(Struct, frozen=True):
    at_timeout: bool = True  # whether a case that runs out of time ends its own group
    at_failure: Mapping[str, frozenset[str]] = {}  # the groups that any failure in each one ends

    @classmethod
    def never(cls) -> Stops:
        return cls(at_timeout=False)

    @classmethod
    def at_first_failure(cls, cases: Iterable[Case]) -> Stops:
        groups = frozenset(case.group for case in cases)
        return cls(at_timeout=False, at_failure=dict.fromkeys(groups, groups))

    def ended_by(self, case: Case, outcome: Outcome) -> Collection[str]:
        if self.at_timeout and outcome.verdict is Verdict.TIME_LIMIT:
            return [case.group]
        return self.at_failure.get(case.group, ()) if outcome.verdict.failed else ()

    def applied(
        self, cases: Sequence[Case], outcomes: Sequence[Outcome | None]
    ) -> list[Outcome | None]:
        """The rest of a group that has ended are not-run, however the work was divided."""
        if not (self.at_failure or Verdict.TIME_LIMIT in {o.verdict for o in outcomes if o}):
            return list(outcomes)
        ended: set[str] = set()
        settled: list[Outcome | None] = []
        for case, outcome in zip(cases, outcomes, strict=True):
            if case.group in ended:
                outcome = NOT_RUN if self.at_timeout else _RULED_OUT
            elif outcome and outcome.verdict.failed:
                ended.update(self.ended_by(case, outcome))
            settled.append(outcome)
        return settled
