import json
import zipfile

import pytest

from tests.kit import grade
from tests.reports.games import HIDDEN, RIGHT, SMALL_ONLY, add_events, break_the_judge


def parsed(done):
    results = json.loads(done.stdout)
    assert results["score"] == sum(test["score"] for test in results["tests"])
    assert results["output_format"] == results["test_output_format"] == "text"
    assert results["test_name_format"] == "text"
    assert not any(secret in done.stdout for secret in HIDDEN)
    return results


def results_of(contest, who, **settings):
    arguments = ("events/", "--format", "gradescope", "--contestant", who)
    return parsed(contest.grade(*arguments, **settings))


def scores(results):
    return {t["name"]: (t["score"], t["max_score"], t["status"]) for t in results["tests"]}


def test_it_is_for_one_contestant(games):
    assert "--contestant FOLDER" in games.error("events/", "--format", "gradescope")


def test_a_group_is_a_test_and_a_hidden_case_gives_its_verdict(games):
    results = results_of(games, "formula")
    assert list(scores(results).items())[:3] == [
        ("Double: small (double.py)", (6, 6, "passed")),
        ("Double: big (double.py)", (0, 4, "failed")),
        ("Echo", (0, 5, "failed")),
    ]
    assert results["tests"][1]["output"].endswith("hidden case 1: wrong answer")
    assert results["output"] == "formula: 6 of 16 points"


def test_one_entry_for_each_event_is_graded(games):
    results = results_of(games, "ada")
    assert sum(test["max_score"] for test in results["tests"]) == 16
    assert [name for name in scores(results) if "small" in name] == ["Double: small (double.sh)"]
    assert "double.py: only one entry for double is graded here" in results["output"]
    assert "skipped-marker.docx" in results["output"]


def test_a_ruling_replaces_the_points_and_the_feedback_stays(games):
    results = results_of(games, "ruled")
    ruling, small, *_ = results["tests"]
    assert results["score"] == ruling["score"] == 10
    assert "=Unclear <i>" in ruling["output"]
    assert "two: wrong answer: expected '4', got '6'" in small["output"]
    assert "It <b>triples</b>." in small["output"]


@pytest.mark.parametrize(("who", "text"), [("José & Zoë", "José & Zoë"), ("markup", r"\xa9\xc3")])
def test_names_and_output_stay_text(games, who, text):
    results = results_of(games, who, env={"LC_ALL": "C"})
    assert any(text in each["output"] for each in (results, *results["tests"]))


def test_the_only_contestant_need_not_be_named(contest):
    break_the_judge(contest)
    results = parsed(contest.grade("events/", "--format", "gradescope", status=1))
    assert "provisional" in results["output"]


def test_check_owes_no_other_event(contest):
    add_events(contest)
    file = contest.write("mine/double.py", SMALL_ONLY)
    results = parsed(contest.grade("check", file, "--format", "gradescope", status=1))
    assert list(scores(results).values()) == [(6, 6, "passed"), (0, 4, "failed")]


def test_a_pack_names_the_groups_that_it_cannot_judge(contest, tmp_path):
    add_events(contest)
    contest.grade("pack", tmp_path / "pack.zip")
    with zipfile.ZipFile(tmp_path / "pack.zip") as archive:
        archive.extractall(tmp_path / "pack")
    (events,) = (tmp_path / "pack").rglob("events")
    (events.parent / "double.py").write_text(RIGHT)
    results = parsed(grade("check", "double.py", "--format", "gradescope", cwd=events.parent))
    assert results["score"] == 6
    assert "could not be judged" in results["tests"][1]["output"]
