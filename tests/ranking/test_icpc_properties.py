"""ICPC ranking against a scoreboard that is kept the plain way, an attempt at a time."""

from datetime import timedelta
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from grader.model import Contest, Ranking, Result, Schedule, Verdict
from grader.ranking.standings import Scoreboard, standings
from tests.ranking.rounds import START

FREE = {"compile-error", "judge-error", "unavailable", "late"}
CONTEST = Contest(
    root=Path(),
    title="",
    seed=None,
    user_groups={},
    events={},
    notices=(),
    schedule=Schedule(START),
    ranking=Ranking.ICPC,
)
HISTORIES = st.lists(
    st.tuples(
        st.integers(0, 400),
        st.sampled_from("abcd"),
        st.sampled_from("xyz"),
        st.sampled_from([*[Verdict.ACCEPTED] * 6, *(v for v in Verdict if v != "not-run")]),
    ),
    unique_by=lambda attempt: attempt[0],
    max_size=30,
)


def ranked(history, standings=standings):
    results = [
        Result(
            contestant=who,
            event=event,
            language="python",
            file=f"{event}.py",
            received=START + timedelta(seconds=seconds),
            verdict=verdict,
            points=0,
            groups=(),
            cases=(),
            outcomes=(),
        )
        for seconds, who, event, verdict in history
    ]
    return standings(results, CONTEST)


@given(HISTORIES)
def test_it_agrees_with_a_scoreboard_kept_by_hand(history):
    scores = {who: (0, 0, 0) for _, who, _, _ in history}
    solved, rejected, firsts = set(), [], {}
    for seconds, who, event, verdict in sorted(history):
        if (who, event) in solved or verdict in FREE:
            continue
        if verdict == "accepted":
            solved.add((who, event))
            firsts.setdefault(event, who)
            cost = seconds // 60 + 20 * rejected.count((who, event))
            scores[who] = scores[who][0] - 1, scores[who][1] + cost, seconds // 60
        else:
            rejected.append((who, event))
    found = ranked(history)
    assert {each.contestant: (each.rank, each.solved, each.penalty) for each in found} == {
        who: (1 + sum(other < own for other in scores.values()), -own[0], own[1])
        for who, own in scores.items()
    }
    assert {e: s.contestant for s in found for e, tries in s.tries.items() if tries.first} == firsts


@given(HISTORIES)
def test_the_order_of_the_files_does_not_matter(history):
    assert ranked(history) == ranked(history[::-1])


@given(HISTORIES, HISTORIES)
def test_a_scoreboard_that_has_ranked_before_ranks_as_a_new_one_does(before, now):
    used = Scoreboard()
    for history in (before, before[:-1], now):
        assert ranked(history, used.standings) == ranked(history)
