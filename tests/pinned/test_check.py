"""`grade check`: its flags, and every key of its JSON."""

import json

import pytest

from tests.kit import grade, wait_until
from tests.pinned.matching import NUMBER, TEXT, WHOLE, assert_holds
from tests.pinned.support import running

MISTAKEN = "submissions/sample-mistaken/double.pl"


def check(contest, *args, status=1):
    return json.loads(contest.grade("check", *args, "--format", "json", status=status).stdout)


def run(name, given, expected, output):
    return {
        "name": name,
        "verdict": "wrong-answer",
        "message": TEXT,
        "input": given,
        "expected": expected,
        "output": output,
        "stderr": "",
        "transcript": [],
    }


@pytest.fixture(scope="module")
def document(known):
    return check(known, MISTAKEN)


def test_it_is_the_usual_document_with_one_result(document):
    result = {
        "contestant": "sample-mistaken",
        "event": "double",
        "language": "perl",
        "file": MISTAKEN,
        "verdict": "wrong-answer",
        "points": 2,
        "note": None,
        "hint": "the sign is dropped",
        "cases": [{"name": TEXT, "group": TEXT, "verdict": TEXT, "seconds": NUMBER}] * 8,
    }
    wanted = {
        "format": 1,
        "title": "Sample stored contest",
        "sandbox": TEXT,
        "provisional": False,
        "runs": {"executed": WHOLE, "cached": WHOLE},
        "results": [result],
        "references": [],
        "rulings": [],
        "standings": [{"rank": 1, "contestant": "sample-mistaken", "points": 2}],
        "boards": [{"events": ["double"], "rows": [{"cells": [2, 2]}]}],
        "contestants": [],
        "skipped": [],
        "withheld": [],
    }
    assert_holds(document, wanted)


def test_the_failures_and_the_smallest_input(document):
    failures = [
        run("minus-300", "-300", "-600", "600"),
        run("from-file", "-450\n", "-900\n", "900"),
    ]
    assert_holds(document, {"failures": failures, "smallest": run(TEXT, "-1", "-2\n", "2")})


def test_hidden_cases_stay_hidden(document):
    hidden = [case for case in document["results"][0]["cases"] if case["hidden"]]
    assert [(case["message"], case["seconds"]) for case in hidden] == [("", 0)] * 5
    assert "1554" not in json.dumps(document["failures"])


def test_a_crash_has_its_stderr_and_shrink_0_seeks_nothing(known):
    found = check(known, "submissions/sample-crash/double.py", "--shrink", 0)
    assert_holds(found, {"failures": [{"verdict": "runtime-error"}] * 3, "smallest": None})
    assert "ValueError: sample crash" in found["failures"][0]["stderr"]


def test_the_text_names_the_verdict_and_the_mistake(known, tmp_path):
    flags = ("--format", "text", "--shrink", 0, "-j", 2, "-o", tmp_path / "out")
    known.grade("check", MISTAKEN, *flags, status=1)
    shown = (tmp_path / "out").read_text(encoding="utf-8")
    assert shown.startswith("double.pl  wrong answer  2 of 5 points\n")
    assert "This matches a known mistake: the sign is dropped" in shown
    assert "-777" not in shown


def test_a_draft_outside_the_contest(doubling, tmp_path):
    (tmp_path / "draft.py").write_text("print(2 * int(input()))")
    flags = ["--contest", doubling.root, "--event", "double", "--format", "json", "--cold"]
    flags += ["--output", "out.json", "--jobs", 1, "--sandbox", "none"]
    assert grade("check", "draft.py", *flags, cwd=tmp_path).stdout == ""
    wanted = {
        "sandbox": "none",
        "results": [{"event": "double", "verdict": "accepted"}],
        "failures": [],
        "smallest": None,
    }
    assert_holds(json.loads((tmp_path / "out.json").read_bytes()), wanted)


def test_watch_checks_again_on_each_save(doubling, tmp_path):
    entry, log = doubling.write("double.py", "print(0)"), tmp_path / "log"
    with running("check", "double.py", "--watch", cwd=doubling.root, log=log):
        wait_until(lambda: "double.py  wrong answer" in log.read_text())
        doubling.write("saved", "print(2 * int(input()))").replace(entry)
        wait_until(lambda: "double.py  accepted" in log.read_text())
