"""ICPC ranking against a plain statement of its rules, which shares no code with the grader."""

from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from grader.core.ranking.standings import Scoreboard, standings
from grader.model import Contest, Result, Schedule, Verdict
from grader.model.stamps import stamped
from grader.plugins.icpc.ranking import Icpc
from tests.ranking.rounds import START

REJECTED = [
    "partially-accepted",
    "wrong-answer",
    "runtime-error",
    "time-limit",
    "memory-limit",
    "output-limit",
    "rule-broken",
]
FREE = ["compile-error", "late"]
UNKNOWN = ["judge-error", "unavailable", "not-run"]  # the last stands for a frozen attempt


class Sent(NamedTuple):
    second: int
    who: str
    event: str
    verdict: str


# Few times, on both sides of a minute's end, so that every kind of tie is common.
SECONDS = st.sampled_from([0, 59, 60, 61, 119, 120, 180, 1200, 1260, 17_999])
VERDICTS = st.one_of(
    st.just("accepted"), st.sampled_from(["accepted", *REJECTED]), st.sampled_from(FREE + UNKNOWN)
)
ATTEMPTS = st.builds(Sent, SECONDS, st.sampled_from("abcd"), st.sampled_from("xyz"), VERDICTS)
# A history is in the order of arrival, also within a second.
HISTORIES = st.lists(ATTEMPTS, max_size=30).map(lambda h: sorted(h, key=lambda sent: sent.second))
PENALTIES = st.sampled_from([0, 1, 20])


def results_of(history):
    results = []
    for number, sent in enumerate(history, 1):
        received = START + timedelta(seconds=sent.second)
        result = Result(
            contestant=sent.who,
            event=sent.event,
            language="python",
            file=f"{stamped(sent.event, received, number)}.py",
            received=received,
            verdict=Verdict(sent.verdict),
            pending=sent.verdict == "not-run",
            points=number % 3,  # they must make no difference
            groups=(),
            cases=(),
            outcomes=(),
        )
        results.append(result)
    return results


def contest_with(penalty):
    return Contest(
        root=Path(),
        title="",
        seed=None,
        user_groups={},
        events={},
        notices=(),
        schedule=Schedule(START),
        ranker=Icpc(),
        penalty=penalty,
    )


def tries_by_the_rules(history, who, event):
    """The tries that count, those that wait, the minute of the solve, and whether it was first."""
    own = [sent for sent in history if (sent.who, sent.event) == (who, event)]
    verdicts = [sent.verdict for sent in own]
    solve = own[verdicts.index("accepted")] if "accepted" in verdicts else None
    before = verdicts[: verdicts.index("accepted")] if solve else verdicts
    rejected = sum(verdict in REJECTED for verdict in before)
    waiting = sum(verdict in UNKNOWN for verdict in before)
    if not solve:
        return rejected, waiting, None, False
    soonest = min(s.second for s in history if (s.event, s.verdict) == (event, "accepted"))
    has_rivals = any(sent.who != who for sent in history)
    return rejected + 1, waiting, solve.second // 60, has_rivals and solve.second == soonest


def standings_by_the_rules(history, penalty):
    """Each contestant's rank, solves, penalty and tries."""
    tries = {sent.who: {} for sent in history}
    for sent in history:
        tries[sent.who][sent.event] = tries_by_the_rules(history, sent.who, sent.event)
    solved, cost, last_solve = (dict.fromkeys(tries, 0) for _ in range(3))
    for who, own in tries.items():
        for count, _, minute, _ in own.values():
            if minute is not None:
                solved[who] += 1
                cost[who] += minute + penalty * (count - 1)
                last_solve[who] = max(last_solve[who], minute)

    def beats(one, other):
        if solved[one] != solved[other]:
            return solved[one] > solved[other]
        if cost[one] != cost[other]:
            return cost[one] < cost[other]
        return last_solve[one] < last_solve[other]

    return {
        who: (1 + sum(beats(other, who) for other in tries), solved[who], cost[who], tries[who])
        for who in tries
    }


def solves(**seconds):
    """A history in which each contestant solves x and then y, at these seconds."""
    return sorted(
        Sent(second, who, event, "accepted")
        for who, own in seconds.items()
        for second, event in zip(own, "xy", strict=True)
    )


def test_the_rules_know_every_verdict():
    assert {"accepted", *REJECTED, *FREE, *UNKNOWN} == set(Verdict)


@pytest.mark.parametrize(
    ("history", "ranks"),
    [
        (solves(a=(0, 240), b=(120, 120)), {"b": 1, "a": 2}),  # the last solve breaks a tie
        (solves(a=(59, 119), b=(0, 60), c=(0, 120)), {"a": 1, "b": 1, "c": 3}),  # seconds do not
    ],
)
def test_ties_in_solves_and_penalty(history, ranks):
    found = standings(results_of(history), contest_with(20))
    assert {place.contestant: place.rank for place in found} == ranks


@given(HISTORIES, PENALTIES)
@example(solves(a=(0, 240), b=(120, 120)), 20)
def test_it_agrees_with_the_rules(history, penalty):
    found = {}
    for place in standings(results_of(history), contest_with(penalty)):
        tries = {
            event: (s.tries.judged, s.tries.waiting, s.tries.minute, s.tries.first)
            for event, s in place.scores.items()
        }
        found[place.contestant] = place.rank, place.totals["solved"], place.totals["penalty"], tries
    assert found == standings_by_the_rules(history, penalty)
    ranks = [rank for rank, *_ in found.values()]
    assert ranks == sorted(ranks)


@given(HISTORIES, st.randoms(use_true_random=True))
def test_the_order_of_the_files_does_not_matter(history, rng):
    results, contest = results_of(history), contest_with(20)
    assert standings(rng.sample(results, len(results)), contest) == standings(results, contest)


@given(HISTORIES, HISTORIES)
def test_a_scoreboard_that_has_ranked_before_ranks_as_a_new_one_does(before, now):
    used, contest = Scoreboard(), contest_with(20)
    for results in map(results_of, (before, before[:-1], now)):
        assert used.standings(results, contest) == standings(results, contest)
