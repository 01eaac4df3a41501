"""Each verdict's name, the built-in comparisons, and how input reaches an entry."""

import csv
import io
from xml.etree import ElementTree

import pytest

from tests.kit import Contest
from tests.pinned.matching import told

FAULTS = {
    "accepted": "import sys; print('ok'); print('noise', file=sys.stderr)",
    "wrong-answer": "print('no')",
    "compile-error": "print(",
    "runtime-error": "print('ok'); raise SystemExit(3)",
    "memory-limit": "import time; held = b'x' * (300 << 20); time.sleep(1)",
    "output-limit": "print('x' * (3 << 20))",
    "rule-broken": "open('Data.txt', 'w').write('changed'); print('ok')",
    "late": "print('ok')",
}
COMPARED = {  # the expected text, an output that passes, and one that does not
    "lines": ("a b\nc", "a b  \r\nc\n\n", "a  b\nc"),
    "tokens": ("a b c", " a\n b\tc ", "a b C"),
    "exact": ("a\n", "a\n", "a"),
    "last-number": ("1107", "3 games, Total: 1,107.0", "1107 or 107"),
}
JUDGE = """
    from grader import hookimpl

    @hookimpl
    def grader_judge():
        raise KeyError("sample fault")
"""
OK = [{"name": name, "input": name, "expect": "ok"} for name in ("first", "second")]


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    contest = Contest(tmp_path_factory.mktemp("verdicts"))
    settings = {"input": {"file": r"C:\Scripts\Data.txt"}, "deadline": "2008-03-03 08:00 +01:00"}
    contest.event("fault", OK[:1], limits={"memory": 64, "output": 1}, **settings)
    for verdict, source in FAULTS.items():
        contest.entry(verdict, "fault.py", source)
    contest.entry("late", "contestant.yaml", "received: {fault.py: 2008-03-03T08:00:00+00:00}")
    contest.event("quick", OK, limits={"time": 0.1})
    contest.entry("time-limit", "quick.py", "while True: pass")
    contest.event("broken", OK[:1], plugin=JUDGE)
    contest.entry("judge-error", "broken.py", "print('ok')")
    for name, (expect, *outputs) in COMPARED.items():
        contest.event(name, [{"name": "only", "input": "in", "expect": expect}], compare=name)
        for who, output in zip(("passes", "fails"), outputs, strict=True):
            contest.entry(f"{name}-{who}", f"{name}.py", f"print({output!r}, end='')")
    case = {"name": "only", "input": "2,X", "expect": "[2, 'X'] '2,X\\n'"}
    contest.event("bound", [case], input={"variable": "items", "stdin": True})
    source = "import sys\nitems = [0, 0]\nprint(items, repr(sys.stdin.read()))"
    contest.entry("bound", "bound.py", source)
    contest.entry("bound", "contestant.yaml", "name: =sample")
    return contest


@pytest.fixture(scope="module")
def results(faulty):
    return faulty.results(status=1)


@pytest.mark.parametrize("verdict", [*FAULTS, "time-limit", "judge-error"])
def test_each_verdict(results, verdict):
    assert results[verdict]["verdict"] == verdict
    assert results[verdict]["points"] == (1 if verdict == "accepted" else 0)


def test_the_cases_after_a_time_limit_are_not_run(results):
    assert [case["verdict"] for case in results["time-limit"]["cases"]] == ["time-limit", "not-run"]


@pytest.mark.parametrize("name", COMPARED)
def test_each_comparison(results, name):
    assert results[f"{name}-passes"]["verdict"] == "accepted"
    assert results[f"{name}-fails"]["verdict"] == "wrong-answer"


def test_a_variable_and_stdin(results):
    assert told(results["bound"]) == ("accepted", "")


def test_junit_tells_errors_and_skips_from_failures(faulty):
    root = ElementTree.fromstring(faulty.grade("events/", "--format", "junit", status=1).stdout)
    for file, tags in {
        "judge-error/broken.py": ["error"],
        "time-limit/quick.py": ["failure", "skipped"],
    }.items():
        found = root.findall(f"testsuite[@name='submissions/{file}']/testcase/*")
        assert [each.tag for each in found if each.tag in ("error", "failure", "skipped")] == tags


def test_csv_says_provisional_and_defuses_a_formula(faulty):
    text = faulty.grade("events/", "--format", "csv", status=1).stdout
    rows = list(csv.DictReader(io.StringIO(text)))
    assert {row["provisional"] for row in rows} == {"yes"}
    assert "'=sample" in {row["name"] for row in rows}
