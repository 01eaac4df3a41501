"""A plugin's ranking shows in every report and on the server, with no code for any of them."""

import csv
import io
import json
import re

import pytest

from tests.kit import require_sandbox, wait_until
from tests.plugins.examples import example
from tests.ranking.rounds import RIGHT, ROUND, WRONG, send
from tests.server.kit import Server

RACE = example("race")
OTHERS = '''
from grader import hookimpl
from grader.rankings import Ranking, Score

class BestOfEachGroup(Ranking):
    def score(self, history):
        best = {}
        for result in history.results:
            for group in result.groups:
                best[group.name] = max(group.points, best.get(group.name, 0))
        return Score(sum(best.values()))

class Fewest(Ranking):
    """Relative to the best, with cells and a column of its own."""
    columns, least_wins, legend = ("points", "sent"), ("sent",), "In brackets, the attempts."

    def score(self, history):
        return Score(history.points, len(history.results))

    def compare(self, scores):
        least = min(each.value for each in scores.values())
        points = {who: each.points * least / each.value for who, each in scores.items()}
        return {
            who: Score(points[who], each.value, f"{points[who]:g} ({each.value})")
            for who, each in scores.items()
        }

    def totals(self, scores, contest):
        return {"points": sum(s.points for s in scores), "sent": sum(s.value for s in scores)}

class Broken(Ranking):
    def score(self, history):
        return 1 / 0

@hookimpl
def grader_rankings():
    return {"groups": BestOfEachGroup(), "fewest": Fewest(), "broken": Broken()}
'''
CASES = [
    {"name": "two", "input": "2", "expect": "4", "group": "small"},
    {"name": "five", "input": "5", "expect": "10", "group": "large"},
]
FREEZE = "2020-02-01 14:00 UTC"


@pytest.fixture
def race(contest):
    contest.event("double", CASES, points={"small": 4, "large": 6})
    contest.write("contest.yaml", {**ROUND, "ranking": "race"})
    send(contest, "second", 1, WRONG)
    send(contest, "second", 9, RIGHT)
    send(contest, "first", 5, RIGHT)
    send(contest, "third", 200, RIGHT)
    send(contest, "partial", 2, WRONG)
    send(contest, "partial", 3, "print(10)")
    return contest


def points(standings):
    return [(each["contestant"], each["points"]) for each in standings]


def words(html):
    return " ".join(re.sub("<[^>]*>", " ", html).split())


def front_page(contest, env):
    contest.grade("events/", "--format", "site", "--output", "site", env=env)
    return words((contest.root / "site/index.html").read_text())


def test_the_example_in_the_reports(race, install):
    assert len(RACE.splitlines()) <= 40
    env = install(RACE)
    report = race.report(env=env)
    assert report["ranking"] == "race"
    assert points(report["standings"]) == [
        ("first", 10),
        ("second", 9),
        ("third", 8),
        ("partial", 0),
    ]
    assert "1 first 10 10 2 second 9 9" in words(race.grade("events/", env=env).stdout)
    rows = csv.DictReader(io.StringIO(race.grade("events/", "--format=csv", env=env).stdout))
    assert [row["double points"] for row in rows] == ["10", "9", "8", "0"]
    page = front_page(race, env)
    assert "2 second 9 9 3 third 8 8" in page
    assert "3 of 4 solved it" in page
    assert "each later one a tenth less" in page


def test_a_ruling_stands_and_gives_up_its_place(race, install):
    ruling = {"contestant": "first", "event": "double", "points": 1, "reason": "Copied"}
    race.write("contest.yaml", {**ROUND, "ranking": "race", "rulings": [ruling]})
    standings = race.report(env=install(RACE))["standings"]
    assert points(standings) == [("second", 10), ("third", 9), ("first", 1), ("partial", 0)]


def test_the_example_on_a_frozen_server(race, install, monkeypatch):
    require_sandbox("auto")
    monkeypatch.setenv("PYTHONPATH", install(RACE)["PYTHONPATH"])
    race.write("contest.yaml", {"start": ROUND["start"], "freeze": FREEZE, "ranking": "race"})
    server = Server(race)
    try:
        jury, public = server.invite("judge", "--jury"), server.visitor()
        assert server.invite("fourth").enter(RIGHT)["verdict"] == "accepted"
        final = [("first", 10), ("second", 9), ("third", 8), ("fourth", 7), ("partial", 0)]
        wait_until(lambda: points(jury.standings()) == final)
        frozen = [("first", 10), ("second", 9), ("fourth", 0), ("partial", 0), ("third", 0)]
        wait_until(lambda: points(public.standings()) == frozen)
        board = "2 second 9 9 3 fourth ? ? 3 partial 0 0 3 third ? ?"
        wait_until(lambda: board in words(public.get("/").text))
    finally:
        server.stop()


def test_a_ranking_may_combine_attempts(race, install):
    race.write("contest.yaml", {"ranking": "groups"})
    assert ("partial", 10) in points(race.report(env=install(OTHERS))["standings"])


def test_a_ranking_gives_its_own_cells_and_columns(race, install):
    env = install(OTHERS)
    race.write("contest.yaml", ROUND)
    race.grade("events/", "--output", "before.json", env=env)
    race.write("contest.yaml", {"ranking": "fewest"})
    table = words(race.grade("events/", env=env).stdout)
    assert "double Sent Points" in table
    assert "3 second 5 (2) 2 5 4 partial 3 (2) 2 3 In brackets, the attempts." in table
    page = front_page(race, env)
    assert "3 second 5 2 5 (2)" in page
    assert "In brackets, the attempts." in page
    report = race.report("--since", "before.json", env=env)
    assert report["standings"][2] == {"rank": 3, "contestant": "second", "points": 5, "sent": 2}
    was = {each["contestant"]: each["was"] for each in report["rank-changes"]}
    assert was["second"] == {"rank": 2, "points": 10, "solved": 1, "penalty": 29}
    race.write("after.json", json.dumps(report))
    assert race.report("--since", "after.json", env=env)["rank-changes"] == []
    rows = csv.DictReader(io.StringIO(race.grade("events/", "--format=csv", env=env).stdout))
    assert [row["sent"] for row in rows] == ["1", "1", "2", "2"]


def test_a_broken_ranking_is_named(race, install):
    race.write("contest.yaml", {"ranking": "broken"})
    error = race.error(env=install(OTHERS))
    assert re.search(r"the ranking broken failed: ZeroDivisionError.*extra.py, line", error)
    error = race.error(env=install(OTHERS.replace("Broken()", "Broken")))
    assert "broken, which must be an instance of Ranking" in error


def test_a_server_names_a_broken_ranking_to_the_jury_alone(race, install, monkeypatch):
    require_sandbox("auto")
    monkeypatch.setenv("PYTHONPATH", install(OTHERS)["PYTHONPATH"])
    race.write("contest.yaml", {"ranking": "broken"})
    server = Server(race)
    try:
        jury, fourth = server.invite("judge", "--jury").sign_in(), server.invite("fourth").sign_in()
        assert fourth.enter(RIGHT)["verdict"] == "accepted"
        for path in ("/", "/api/standings"):
            replies = jury.get(path), fourth.get(path)
            assert [each.status for each in replies] == [503, 503]
            assert ["ZeroDivisionError" in each.text for each in replies] == [True, False]
        assert "could not be judged" not in server.log.read_text()
        race.write("contest.yaml", {"ranking": "points"})
        wait_until(lambda: fourth.get("/api/standings").status == 200)
        assert ("fourth", 10) in points(fourth.standings())
    finally:
        server.stop()


def test_a_guest_is_compared_and_changes_nobody_elses_score(race, install):
    race.entry("first", "contestant.yaml", {"status": "unranked"})
    race.entry("third", "contestant.yaml", {"status": "unranked"})
    standings = race.report(env=install(RACE))["standings"]
    assert [(each["rank"], each["contestant"], each["points"]) for each in standings] == [
        (1, "second", 10),
        (None, "first", 10),
        (None, "third", 9),
        (2, "partial", 0),
    ]
