"""A time limit is given, or else derived once and kept."""

import pytest
import yaml

from grader.core.judging.timing import limit_for
from grader.model import LimitOrigin, Timing
from tests.packages.kit import CURRENT, RIGHT, WRONG, enter, rows, texts, verified


def spends(seconds, then=RIGHT):
    start = f"import time\nend = time.process_time() + {seconds}\n"
    return f"{start}while time.process_time() < end: pass\n{then}"


def kept(contest):
    return yaml.safe_load((contest.root / "time-limits.yaml").read_text())


@pytest.fixture
def untimed(empty):
    empty.settings(limits=None)
    empty.cases("secret", 2)
    empty.solution("accepted/right.py", RIGHT)
    return empty


@pytest.mark.parametrize(
    ("seconds", "multiplier", "resolution", "limit"),
    [(0, 5, 1, 1), (0.2, 5, 1, 1), (0.21, 5, 1, 2), (0.35, 2, 0.1, 0.7), (0.4, 2, 0.25, 1)],
)
def test_the_rule(seconds, multiplier, resolution, limit):
    timing = Timing(origin=LimitOrigin.PENDING, multiplier=multiplier, resolution=resolution)
    assert limit_for(timing, seconds) == limit


@pytest.mark.parametrize(
    ("name", "text", "asked_again"),
    [
        ("problem.yaml", "limits: {time_limit: 2.5}", 2.5),
        (".timelimit", "2.5\n", 1),
        ("domjudge-problem.ini", "color='red'\ntimelimit='2.5'\n", 1),
    ],
)
def test_a_given_limit_holds(contest, untimed, name, text, asked_again):
    untimed.write(name, text)
    assert verified(contest)["time-limit"] == 2.5
    assert not (contest.root / "time-limits.yaml").exists()
    assert verified(contest, "--derive-limits")["time-limit"] == asked_again
    assert verified(contest)["time-limit"] == asked_again


def test_a_derived_limit_is_shown_and_stays_until_it_is_asked_for_again(contest, untimed):
    assert "yet to derive" in contest.grade("show", "double").stdout
    assert "Derived a time limit of 1 s for double" in contest.grade("events/", "--no-cache").stderr
    untimed.solution("accepted/slow.py", spends(0.45))
    again = contest.grade("verify")
    assert "Derived" not in again.stderr
    assert "The time limit is 1 s, as derived. The right solutions now call for" in again.stdout
    limit = verified(contest, "--derive-limits")["time-limit"]
    assert limit >= 3 and kept(contest) == {"double": limit}
    assert f"{limit} seconds of CPU" in contest.grade("show", "double").stdout


def test_the_organiser_may_write_the_limit(contest, untimed):
    contest.write("time-limits.yaml", "double: 0.2\n")
    enter(contest, slow=spends(0.6))
    assert contest.verdicts() == {"slow": "time-limit"}
    contest.write("time-limits.yaml", "double: soon\n")
    assert "time-limits.yaml, line 1" in contest.error()


def test_timing_the_right_solutions_is_also_their_run(contest, untimed):
    assert contest.report()["runs"]["executed"] == 1
    assert contest.report()["runs"]["executed"] == 0


@pytest.mark.slow
def test_since_2025_a_wrong_solution_counts_too_unless_it_opts_out(contest, untimed):
    untimed.settings(**CURRENT, limits=None)
    untimed.solution("wrong_answer/slow.py", spends(0.7, WRONG))
    assert verified(contest)["time-limit"] >= 2
    untimed.write("submissions/submissions.yaml", {"wrong_answer": {"use_for_time_limit": False}})
    assert verified(contest, "--derive-limits", status=None)["time-limit"] == 1


def test_with_no_right_solution_nothing_is_kept_and_the_standings_are_provisional(contest, untimed):
    untimed.solution("accepted/right.py", "syntax error here")
    enter(contest, right=RIGHT)
    assert "no time limit can be derived" in contest.grade("events/", status=1).stderr
    (untimed.folder / "submissions/accepted/right.py").unlink()
    report = contest.report()
    assert report["provisional"] and report["results"][0]["verdict"] == "accepted"
    assert not (contest.root / "time-limits.yaml").exists()


def test_a_slow_solution_within_the_safety_margin_is_told_of(contest, untimed):
    limits = {"time_limit": 0.2, "time_multipliers": {"time_limit_to_tle": 20}}
    untimed.settings(**CURRENT, limits=limits)
    untimed.solution("time_limit_exceeded/near.py", spends(0.9))
    event = verified(contest)
    assert rows(event)["time_limit_exceeded/near.py"]["verdict"] == "time-limit"
    assert "so it passes with the safety margin of 4 s" in texts(event, "note")[-1]


def test_an_older_packages_wrong_solution_may_need_the_safety_margin(contest, untimed):
    untimed.settings(limits={"time_limit": 0.2, "time_safety_margin": 20})
    untimed.solution("wrong_answer/near.py", spends(0.9, WRONG))
    assert "is as expected only with the safety margin" in texts(verified(contest), "note")[-1]


@pytest.mark.slow
def test_an_event_of_our_own_is_offered_the_same(doubling):
    offer = " ".join(doubling.grade("verify").stdout.split())
    assert "2 s, by default. The right solutions now call for 1 s; to derive it" in offer
    assert verified(doubling, "--derive-limits")["time-limit"] == 1
    doubling.entry("slow", "double.py", spends(1.7))  # too wide a miss to be run again
    assert doubling.verdicts() == {"slow": "time-limit"}
    doubling.write("events/double/event.yaml", {"title": "Double", "limits": {"time": 4}})
    assert verified(doubling, "--derive-limits")["time-limit"] == 4


@pytest.mark.slow
def test_a_solution_that_waits_too_long_is_not_spared_by_the_margin(contest, untimed):
    limits = {"time_limit": 0.1, "time_multipliers": {"time_limit_to_tle": 30}}
    untimed.settings(**CURRENT, limits=limits)
    untimed.solution("time_limit_exceeded/naps.py", "import time; time.sleep(2.5)\n" + RIGHT)
    assert rows(verified(contest))["time_limit_exceeded/naps.py"]["verdict"] == "time-limit"
