"""ICPC ranking against a plain statement of its rules, which shares no code with the grader."""

from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.core.contest.counting import within_round
from grader.core.feedback.freezing import pending_result
from grader.core.ranking.rulings import as_ruled
from grader.core.ranking.standings import Scoreboard, standings
from grader.model import (
    Attempt,
    AttemptRuling,
    Contest,
    Contestant,
    Event,
    Program,
    Result,
    RuledAs,
    Schedule,
    Status,
    Verdict,
)
from grader.model.schedule import Pause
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
        events={name: Event(title=name, cases=()) for name in "xyz"},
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


# A round with people in it. The oracle lets each clock tick, a step at a time.

STEP, END = 30, 600  # seconds; every time is a whole number of steps
TIMES = st.integers(-1, 30).map(STEP.__mul__)


class Team(NamedTuple):
    status: str
    extra: int  # minutes
    started: int


class Round(NamedTuple):
    teams: dict[str, Team]
    duration: int | None  # minutes
    pauses: list[tuple[int, int]]
    upsolve: bool
    sent: list[tuple[Sent, str | None]]  # each with any ruling on it


OPENS = {"x": 0, "y": 120, "p": -END}  # y has its own start, and p is for practice
STATUSES = st.sampled_from(["ranked", "ranked", "ranked", "unranked", "disqualified"])
TEAMS = st.builds(Team, STATUSES, st.sampled_from([0, 0, 1, 3]), TIMES.filter(END.__gt__))
JUDGED = st.sampled_from(["accepted", "accepted", "wrong-answer", "compile-error", "judge-error"])
RULINGS = st.sampled_from([None] * 5 + ["accepted", "rejected", "ignored", "on-time"])
ROUNDS = st.builds(
    Round,
    st.fixed_dictionaries(dict.fromkeys("abcd", TEAMS)),
    st.sampled_from([None, 2, 5]),
    st.lists(TIMES, max_size=4).map(sorted).map(lambda t: [*zip(t[::2], t[1::2], strict=False)]),
    st.booleans(),
    st.lists(
        st.tuples(
            st.builds(Sent, TIMES, st.sampled_from("abcd"), st.sampled_from("xxyp"), JUDGED),
            RULINGS,
        ),
        min_size=5,
        max_size=25,
    ).map(lambda sent: sorted(sent, key=lambda pair: pair[0].second)),
)


def moment(second):
    return START + timedelta(seconds=second)


def graded(round_):
    """The standings, by way of the grader's own placing of attempts, and its rulings."""
    attempts, rulings, verdicts = [], [], {}
    for number, (sent, ruling) in enumerate(round_.sent, 1):
        file = f"{stamped(sent.event, moment(sent.second), number)}.py"
        program = Program.of_source(file, "python", "")
        attempts.append(Attempt(sent.who, sent.event, program, moment(sent.second)))
        verdicts[file] = Verdict(sent.verdict)
        if ruling:
            rulings.append(AttemptRuling(sent.who, sent.event, file, RuledAs(ruling), "why"))
    event = Event(title="", cases=(), deadline=moment(END))
    pauses = tuple(Pause(*map(moment, each)) for each in round_.pauses)
    contest = replace(
        contest_with(20),
        events={
            "x": event,
            "y": replace(event, start=moment(OPENS["y"])),
            "p": replace(event, practice=True, deadline=None),
        },
        schedule=Schedule(START, moment(END), None, round_.duration, pauses),
        upsolve=round_.upsolve,
        contestants={
            who: Contestant(
                who,
                who,
                status=Status(status),
                extra_time=extra,
                started=moment(started),
                has_profile=True,
            )
            for who, (status, extra, started) in round_.teams.items()
        },
        attempts=tuple(attempts),
        attempt_rulings=tuple(rulings),
    )
    results = [
        replace(
            pending_result(each),
            pending=False,
            verdict=Verdict.LATE if each.lateness else verdicts[each.program.file],
        )
        for each in within_round(contest).attempts
    ]
    return standings(as_ruled(results, contest), contest)


def ticks(round_, since, until):
    """The seconds that a clock counts between two times."""
    running = [
        t for t in range(since, until, STEP) if not any(a <= t < b for a, b in round_.pauses)
    ]
    return STEP * len(running)


def as_counted(round_, sent, ruling):
    """The attempt with the seconds on its team's clock and the verdict that counts, if any does."""
    team = round_.teams[sent.who]
    start = max(team.started, 0) if round_.duration else 0
    if sent.event == "p" or team.status == "disqualified" or ruling == "ignored":
        return None
    if sent.second < max(start, OPENS[sent.event]) and ruling != "on-time":
        return None
    stop = start
    while stop < END and not (
        round_.duration and ticks(round_, start, stop) >= 60 * round_.duration
    ):
        stop += STEP
    due = stop
    while ticks(round_, stop, due) < 60 * team.extra:
        due += STEP
    verdict = "late" if sent.second >= due else sent.verdict
    verdict = {"accepted": "accepted", "rejected": "rule-broken", "on-time": sent.verdict}.get(
        ruling, verdict
    )
    return sent._replace(second=ticks(round_, start, sent.second), verdict=verdict)


def round_by_the_rules(round_):
    """Each team's rank, solves and penalty, and the events that it solved first."""
    history, solved_at = [], {}
    for sent, ruling in round_.sent:
        if counted := as_counted(round_, sent, ruling):
            history.append(counted)
            if counted.verdict == "accepted" and round_.teams[sent.who].status == "ranked":
                time = counted.second if round_.duration else sent.second
                solved_at.setdefault(sent.event, {}).setdefault(sent.who, time)
    ranked = [who for who, team in round_.teams.items() if team.status == "ranked"]
    guests = [who for who, team in round_.teams.items() if team.status == "unranked"]

    def among(teams):
        nothing = [Sent(0, who, "z", "late") for who in teams]  # which puts them on the board
        return standings_by_the_rules(nothing + [s for s in history if s.who in teams], 20)

    places = {who: (None, *place[1:3], set()) for who, place in among(guests).items()}
    for who, place in among(ranked).items():
        stars = {event for event, by in solved_at.items() if by.get(who) == min(by.values())}
        places[who] = *place[:3], stars
    return places


@settings(max_examples=400)
@given(ROUNDS)
@example(  # a clock that runs out just as a pause begins gains nothing by it
    Round(
        {"a": Team("ranked", 0, 0)},
        2,
        [(120, 180)],
        False,
        [(Sent(150, "a", "x", "accepted"), None)],
    )
)
def test_it_agrees_with_the_rules_on_clocks_pauses_statuses_and_rulings(round_):
    found = {
        place.contestant: (
            *(place.rank, place.totals["solved"], place.totals["penalty"]),
            {event for event, score in place.scores.items() if score.tries.first},
        )
        for place in graded(round_)
    }
    assert found == round_by_the_rules(round_)
    ranks = [rank for rank, *_ in found.values() if rank]
    assert ranks == sorted(ranks)
