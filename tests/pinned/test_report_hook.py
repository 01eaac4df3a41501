"""`grader_reports`, with every member of `Report`."""

import json

import pytest

from tests.pinned.matching import NUMBER, TEXT, assert_holds, by
from tests.pinned.support import ONE, TWO, files, install

PACKAGE = """
    import json
    from grader import Case, Report, hookimpl

    def members(value, names):
        return {name: getattr(value, name) for name in names.split()}

    def judged(case, outcome):
        return {
            "is a case": isinstance(case, Case),
            "equal": case == Case(case.name, case.input, case.expect, case.group, case.hidden),
            "spelt": f"{outcome.verdict}",
            "accepted": outcome.verdict == "accepted",
            **members(case, "name input expect group hidden"),
            **members(outcome, "verdict seconds message"),
        }

    def result(each):
        found = members(each, "contestant event language file verdict points note hint")
        return found | {"judged": [judged(case, outcome) for case, outcome in each.judged()]}

    def everything(report):
        return json.dumps({
            "is a report": isinstance(report, Report),
            **members(report, "sandbox provisional"),
            "standings": [members(each, "rank contestant points") for each in report.standings],
            "results": [result(each) for each in report.results],
            "references": [result(each) for each in report.references],
            "counts": [len(report.standings), len(report.results), len(report.references)],
            "once more": [len(list(each.judged())) for each in report.references],
        })

    def folder(report):
        return {"winner.txt": report.standings[0].contestant, "deep/er/note.txt": "caf\\xe9\\n"}

    @hookimpl
    def grader_reports():
        return {"everything": everything, "folder": folder}
"""


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return install(tmp_path_factory.mktemp("site"), PACKAGE)


@pytest.fixture(scope="module")
def seen(known, env):
    return json.loads(known.grade("events/", "--format", "everything", env=env).stdout)


def test_the_report(seen):
    places = [
        (1, "sample-right", 9),
        (2, ONE, 5),
        (3, TWO, 4),
        (4, "sample-late", 2),
        (4, "sample-mistaken", 2),
        (6, "sample-crash", 0),
    ]
    wanted = {
        "is a report": True,
        "sandbox": TEXT,
        "provisional": False,
        "standings": [{"rank": r, "contestant": c, "points": p} for r, c, p in places],
        "counts": [6, 8, 2],
        "once more": [8, 4],
    }
    assert_holds(seen, wanted)


def test_results_and_references(seen):
    wanted = {
        "submissions/sample-mistaken/double.pl": {
            "contestant": "sample-mistaken",
            "event": "double",
            "language": "perl",
            "verdict": "wrong-answer",
            "points": 2,
            "note": "",
            "hint": "the sign is dropped",
        },
        "submissions/sample-late/double.pl": {"verdict": "late", "points": 0, "note": TEXT},
    }
    assert_holds(by("file", seen["results"]), wanted)
    reference = {"contestant": None, "language": "python", "verdict": "accepted", "hint": ""}
    assert_holds(by("file", seen["references"]), {"events/factors/reference.py": reference})


def test_judged_yields_each_case_with_its_outcome(seen):
    judged = by("file", seen["results"])["submissions/sample-mistaken/double.pl"]["judged"]
    cases = [
        ("two", "2", "4", "small", False, True),
        ("minus-300", "-300", "-600", "small", False, False),
        ("from-file", "-450\n", "-900\n", "small", False, False),
        ("secret", "-777", "-1554", "small", True, False),
        ("secret-file", "424242\n", "848484\n", "large", True, True),
        ("small-generated-1", "-639", "-1278\n", "small", True, False),
        ("small-generated-2", "-776", "-1552\n", "small", True, False),
        ("large-generated-1", "723525554", "1447051108\n", "large", True, True),
    ]
    keys = ("name", "input", "expect", "group", "hidden", "accepted")
    assert_holds(judged, [dict(zip(keys, case, strict=True)) for case in cases])
    for each in judged:
        verdict = "accepted" if each["accepted"] else "wrong-answer"
        assert_holds(each, {"is a case": True, "equal": True, "verdict": verdict, "spelt": verdict})
        assert_holds(each, {"seconds": NUMBER, "message": TEXT})
        assert bool(each["message"]) != each["accepted"]


def test_a_case_that_a_plugin_judges(seen):
    odd = by("file", seen["results"])["submissions/sample-mistaken/factors.py"]["judged"][1]
    assert_holds(odd, {"name": "odd", "expect": None, "group": "", "equal": True})
    assert odd["message"].startswith("the product is wrong")


def test_a_folder(known, env, tmp_path):
    known.grade("events/", "--format", "folder", "--output", tmp_path / "out", env=env)
    wanted = {"winner.txt": b"sample-right", "deep/er/note.txt": "café\n".encode()}
    assert_holds(files(tmp_path / "out"), wanted)
