"""Points that are not known yet never look like a zero."""

import json
from xml.etree import ElementTree

import pytest

from tests.kit import Contest
from tests.reports.games import ECHO
from tests.reports.test_csv import sheet

PLUGIN = """
    from grader import WrongAnswer, hookimpl

    @hookimpl
    def grader_judge(case, output):
        if case.name == "big" and "big" not in output and "wrong" not in output:
            raise OSError("the judge is broken")
        if "wrong" in output:
            raise WrongAnswer("it is wrong")
        return True
"""


@pytest.fixture(scope="module")
def doubtful(tmp_path_factory):
    contest = Contest(tmp_path_factory.mktemp("doubtful"))
    cases = [{"name": name, "group": name, "input": name} for name in ("small", "big")]
    contest.event("say", cases, plugin=PLUGIN, points={"small": 5, "big": 4})
    contest.entry("some", "say.py", "print('fine' if input() == 'small' else 'unforeseen')")
    contest.entry("unknown", "say.ps1", "'fine'")
    contest.entry("wrong", "say.py", "print('wrong')")
    contest.entry("right", "say.py", ECHO)
    return contest


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    """With nothing on PATH, PowerShell is unavailable."""
    return {"env": {"PATH": str(tmp_path_factory.mktemp("empty"))}, "status": 1}


@pytest.mark.parametrize("style", ["table", "github"])
def test_a_table(doubtful, settings, style):
    shown = doubtful.grade("events/", "--format", style, **settings).stdout
    words = " ".join(shown.replace("|", "").split())
    assert "1 right 9 9 2 some 5? 5? 3 unknown ? ? 3 wrong 0 0 ? marks points" in words


def test_there_is_no_legend_without_a_mark(doubtful):
    assert "?" not in doubtful.grade("events/", "--contestant", "wrong").stdout


def test_json_keeps_its_numbers(doubtful, settings):
    report = doubtful.report(**settings)
    rows = [(row["cells"], row["undecided"]) for row in report["boards"][0]["rows"]]
    assert rows == [([9, 9], []), ([5, 5], ["say"]), ([0, 0], ["say"]), ([0, 0], [])]


def test_csv_leaves_the_cell_empty_and_names_the_event(doubtful, settings):
    rows = sheet(doubtful, **settings)
    found = [(row["say points"], row["points"], row["undecided"]) for row in rows]
    assert found == [("9", "9", ""), ("5", "5", "say"), ("", "0", "say"), ("0", "0", "")]
    assert list(rows[0])[-1] == "provisional"


def test_junit_shows_it_in_tests(doubtful, settings):
    root = ElementTree.fromstring(doubtful.grade("events/", "--format", "junit", **settings).stdout)
    standings = root.find("testsuite[@name='standings']")
    assert [each.get("name") for each in standings.findall("testcase[skipped]")] == [
        "The standings are provisional: points and ranks may change",
        "2. some: say 5?, Points 5?",
        "3. unknown: say ?, Points ?",
    ]
    assert "? marks points" in standings.findtext("system-out")


def test_gradescope_says_whose_fault_it_is(doubtful, settings):
    done = doubtful.grade("events/", "--format", "gradescope", "--contestant", "some", **settings)
    results = json.loads(done.stdout)
    assert results["output"].startswith("some: 5 of 9 points so far")
    assert "not your fault" in results["output"]
    names = [test["name"] for test in results["tests"]]
    assert names == ["Say: small (say.py)", "Say: big (say.py, not judged)"]
