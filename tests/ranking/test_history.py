"""Attempts with their times, ICPC ranking in each report, the freeze, and rulings on attempts."""

import csv
import io
import json
import zipfile

import pytest

from tests.ranking.rounds import BROKEN, RIGHT, ROUND, WRONG, places, send


@pytest.fixture
def round_(doubling):
    doubling.write("contest.yaml", ROUND)
    send(doubling, "steady", 3, WRONG)
    send(doubling, "steady", 4, BROKEN)
    send(doubling, "steady", 10.99, RIGHT)
    send(doubling, "steady", 12, WRONG)
    send(doubling, "slow", 200, RIGHT)
    send(doubling, "stuck", 5, WRONG)
    send(doubling, "stuck", 301, RIGHT)
    return doubling


def site_text(contest, folder):
    contest.grade("events/", "--format", "site", "--output", folder)
    return "".join(path.read_text() for path in sorted(folder.rglob("*.html")))


def test_a_solve_costs_its_minute_and_each_earlier_rejection(round_):
    report = round_.report()
    assert places(report) == [(1, "steady", 1, 30), (2, "slow", 1, 200), (3, "stuck", 0, 0)]
    assert report["standings"][0]["tries"] == {
        "double": {"judged": 2, "waiting": 0, "minute": 10, "first": True}
    }
    stuck = [(r["received"], r["verdict"]) for r in report["results"] if r["contestant"] == "stuck"]
    assert stuck == [("2020-02-01T12:05:00Z", "wrong-answer"), ("2020-02-01T17:01:00Z", "late")]


def test_every_report_has_tries_and_minutes(round_, tmp_path):
    def printed(name, *more):
        return round_.grade("events/", "--format", name, *more).stdout

    assert "1 steady 2/10* 30 1" in " ".join(printed("table").split())
    assert "1. steady: double 2/10*, Penalty 30, Solved 1" in printed("junit")
    summary = json.loads(printed("gradescope", "--contestant", "slow"))["output"]
    assert "Solved 1, penalty 200: double 1/200" in summary.split("\n")  # alone, but not first
    first = next(csv.DictReader(io.StringIO(printed("csv"))))
    keys = ("solved", "penalty", "double tries", "double minute", "double first")
    assert [first[key] for key in keys] == ["1", "30", "2", "10", "yes"]
    site = site_text(round_, tmp_path / "site")
    assert "<b>★ 10</b> <small>2 tries</small>" in site
    assert "[address]" not in site


def test_attempts_of_one_second_go_by_their_number(doubling):
    doubling.write("contest.yaml", {**ROUND, "penalty": 7})
    for place in range(1, 12):
        send(doubling, "hasty", 1, RIGHT if place == 10 else WRONG, place=place)
    assert places(doubling.report()) == [(1, "hasty", 1, 1 + 9 * 7)]


def test_by_points_the_best_attempt_counts_and_may_be_a_folder_or_a_zip(doubling):
    send(doubling, "files", 1, RIGHT)
    send(doubling, "files", 2, WRONG)
    doubling.entry("folder", "double@20200201T120000Z/main.py", RIGHT)
    with zipfile.ZipFile(
        doubling.entry("zip", "Double@20200201t120000z-2.zip", b""), "w"
    ) as packed:
        packed.writestr("double.py", RIGHT)
    report = doubling.report()
    assert [(s["rank"], s["contestant"]) for s in report["standings"]] == [
        (1, "files"),
        (1, "folder"),
        (1, "zip"),
    ]
    assert report["skipped"] == []


def test_a_name_with_a_bad_or_early_time_is_listed(doubling):
    doubling.write("contest.yaml", ROUND)
    doubling.entry("a", "double@20201301T120000Z.py", RIGHT)
    doubling.entry("b", "double@noon.py", RIGHT)
    send(doubling, "c", -1, RIGHT)
    reasons = [each["reason"] for each in doubling.report()["skipped"]]
    assert reasons == [
        "its name holds no real time: month must be in 1..12" + reasons[0].partition("1..12")[2],
        "its name holds no real time; write one in UTC, as in double@20261225T120500Z.py",
        "it came before the start, at 2020-02-01 13:00 Europe/Berlin",
    ]


def test_check_knows_an_attempts_event(round_):
    told = round_.grade("check", f"submissions/slow/{send(round_, 'slow', 200, RIGHT)}")
    assert "accepted" in told.stdout
    assert told.stderr == ""


def test_an_event_and_a_folder_of_its_name_each_take_a_ruling(doubling):
    doubling.entry("entrant", "double/main.py", RIGHT)
    common = {"contestant": "entrant", "reason": "on appeal"}
    rulings = [{"event": "double", "points": 1}, {"attempt": "double", "verdict": "rejected"}]
    doubling.write("contest.yaml", {"rulings": [common | each for each in rulings]})
    assert doubling.report()["standings"][0]["points"] == 1
    doubling.write("contest.yaml", {"rulings": [common | rulings[1], common | rulings[1]]})
    assert "a second ruling on double for entrant" in doubling.error()


def test_a_ruling_accepts_or_rejects_one_attempt(round_):
    rulings = [
        {"contestant": who, "attempt": attempt, "verdict": verdict, "reason": "on appeal"}
        for who, attempt, verdict in [
            ("steady", "double@20200201T121059Z.py", "rejected"),
            ("stuck", "double@20200201T120500Z.py", "accepted"),
        ]
    ]
    round_.write("contest.yaml", {**ROUND, "rulings": rulings})
    report = round_.report()
    assert places(report) == [(1, "stuck", 1, 5), (2, "slow", 1, 200), (3, "steady", 0, 0)]
    assert [each["verdict"] for each in report["attempt-rulings"]] == ["rejected", "accepted"]
    assert "double@20200201T120500Z.py is accepted: on appeal" in round_.grade("events/").stdout
    round_.event("other", cases=[{"name": "one", "input": "1", "expect": "1"}])
    assert "Rulings" not in round_.grade("events/other").stdout


def test_a_ruling_of_points_decides_whether_an_event_is_solved(round_):
    worth = round_.report()["standings"][0]["points"]
    rulings = [
        {"contestant": who, "event": "double", "points": points, "reason": "on appeal"}
        for who, points in [("steady", 0), ("stuck", worth)]
    ]
    round_.write("contest.yaml", {**ROUND, "rulings": rulings})
    assert places(round_.report()) == [
        (1, "slow", 1, 200),
        (2, "stuck", 1, 321),
        (3, "steady", 0, 0),
    ]


def test_the_site_is_the_same_whatever_happened_behind_the_freeze(round_, tmp_path):
    round_.write("contest.yaml", {**ROUND, "freeze": "2020-02-01 15:20 UTC"})
    solved = site_text(round_, tmp_path / "solved")
    assert places(round_.report())[1] == (2, "slow", 1, 200)
    send(round_, "slow", 200, BROKEN)
    assert site_text(round_, tmp_path / "failed") == solved
    assert "Frozen." in solved


def test_the_site_names_no_event_before_the_start(doubling, tmp_path):
    doubling.write("contest.yaml", {"start": "2999-01-01 12:00 UTC"})
    site = site_text(doubling, tmp_path / "site")
    assert "starts at 2999-01-01 12:00 UTC" in site
    assert "double" not in site.lower()


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"ranking": "icpc"}, "line 1: icpc counts minutes from the start"),
        ({"ranking": "acm"}, "no ranking is named acm; choose from icpc, ioi, points"),
        ({"feedback": "all"}, "feedback must be verdict, public or full"),
        ({"registration": "yes"}, "registration must be invited or open"),
        ({"penalty": -1}, "penalty must be from 0 to"),
        ({"start": "2020-02-01 12:00"}, "has no known time zone"),
        ({**ROUND, "end": "2020-02-01 11:00 UTC"}, "line 2: end is before start"),
        ({**ROUND, "freeze": "2020-02-02 11:00 UTC"}, "end is before freeze"),
        (
            {
                "rulings": [
                    {"contestant": "slow", "attempt": "x.py", "verdict": "accepted", "reason": "r"}
                ]
            },
            "slow has no attempt x.py; choose from double@",
        ),
    ],
)
def test_a_bad_setting_is_named(round_, settings, error):
    round_.write("contest.yaml", settings)
    assert error in round_.error()
