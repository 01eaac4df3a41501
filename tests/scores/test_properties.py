"""A scoreboard that is kept up to date agrees with the rules, worked out from nothing."""

from datetime import UTC, datetime, timedelta
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from grader.core.ranking.standings import Scoreboard
from grader.model import (
    Case,
    Contest,
    Contestant,
    Event,
    GroupScore,
    Objective,
    Outcome,
    Report,
    Result,
    Rules,
    Status,
    Uncounted,
    Verdict,
)
from grader.plugins.ioi.ranking import Ioi
from grader.plugins.points.ranking import Points

CASES = tuple(Case(str(n), "") for n in range(4))
GROUPS = (GroupScore("a", 40, 40, True, (0,)), GroupScore("b", 60, 60, True, (1, 2, 3)))
PEOPLE = {who: Contestant(who, who) for who in "pqr"} | {
    "guest": Contestant("guest", "guest", status=Status.UNRANKED)
}


def drawn(rng, number):
    values = [rng.choice([None, *range(1, 30)]) for _ in CASES]
    return Result(
        contestant=rng.choice([*PEOPLE]),
        event=rng.choice("xy"),
        language="python",
        file=f"{number}.py",
        verdict=Verdict.ACCEPTED if all(values) else Verdict.WRONG_ANSWER,
        points=0,
        groups=GROUPS,
        cases=CASES,
        outcomes=tuple(
            Outcome(Verdict.ACCEPTED if each else Verdict.WRONG_ANSWER, value=each)
            for each in values
        ),
        received=datetime(2020, 1, 1, tzinfo=UTC) + timedelta(seconds=number),
        uncounted=Uncounted.IGNORED if rng.random() < 0.1 else None,
    )


def by_the_rules(results, who, event, merges):
    counted = [each for each in results if each.counts and each.event == event]
    rivals = [each for each in counted if each.contestant != "guest"]

    def share(result, place):
        if not (own := result.outcomes[place].value):
            return 0
        values = [own, *filter(None, (each.outcomes[place].value for each in rivals))]
        return Fraction(min(values), own) if event == "x" else Fraction(own, max(values))

    attempts = [
        [g.worth * Fraction(sum(share(each, n) for n in g.places), len(g.places)) for g in GROUPS]
        for each in counted
        if each.contestant == who
    ]
    if merges:
        return sum(map(max, zip(*attempts, strict=True)))
    return max(map(sum, attempts), default=0)


@pytest.mark.parametrize("seed", range(6))
def test_as_attempts_come_go_and_are_rejudged(seed):
    rng, merges, results, scoreboard = Random(seed), bool(seed % 2), [], Scoreboard()
    events = {
        name: Event(
            title=name,
            name=name,
            cases=CASES,
            points={"a": 40, "b": 60},
            rules=Rules(objective=objective, each_case_scores=True),
        )
        for name, objective in (("x", Objective.MIN), ("y", Objective.MAX))
    }
    contest = Contest(
        root=Path(),
        title="",
        seed=None,
        user_groups={},
        events=events,
        notices=(),
        contestants=PEOPLE,
        ranker=Ioi() if merges else Points(),
    )
    empty = Report(
        contest=contest, sandbox="", executed=0, cached=0, references=(), results=(), standings=()
    )
    for number in range(40):
        if results and rng.random() < 0.3:
            gone = results.pop(rng.randrange(len(results)))
            if rng.random() < 0.5:
                results.append(replace(drawn(rng, number), file=gone.file))
        else:
            results.append(drawn(rng, number))
        report = scoreboard.ranked(replace(empty, results=tuple(results)))
        for place in report.standings:
            wanted = sum(by_the_rules(results, place.contestant, each, merges) for each in events)
            assert place.points == pytest.approx(float(wanted), abs=1e-5)
        assert Scoreboard().ranked(report) == report
