"""What a plugin's report can read and say, and that the built-in ones are plugins like it."""

import codecs
import json
import shutil

import pytest

from tests.kit import ROOT
from tests.ranking.rounds import RIGHT, ROUND, WRONG, send

FEED = """
import json
from grader import hookimpl

def feed(report):
    contest, schedule = report.contest, report.contest.schedule
    tries = [s.scores["double"].tries for s in report.standings]
    return json.dumps({
        "contest": [contest.title, contest.ranking, contest.penalty],
        "schedule": [schedule.start.isoformat(), schedule.end.isoformat(), schedule.freeze],
        "events": [[e.title, e.worth, e.deadline == schedule.end] for e in contest.events.values()],
        "minutes": [(r.received - schedule.start).seconds // 60 for r in report.results],
        "totals": [s.totals for s in report.standings],
        "points": [s.scores["double"].points for s in report.standings],
        "tries": [[t.judged, t.waiting, t.minute, t.first] for t in tries],
    })

@hookimpl
def grader_reports():
    return {"feed": feed, "csv": lambda report: "café"}
"""
SLIP = """
from grader import hookimpl
from grader.reports import Reporter

class Slip(Reporter):
    suffixes, for_contestant = (".slip",), True

    def check(self, contest, request):
        if not request.contestant:
            raise ValueError("name somebody")

    def render(self, report):
        return " ".join(each.verdict for each in report.results)

    def refusal(self, lines, own_fault):
        return f"refused, {own_fault}"

    def notices(self, report):
        return [f"Hand out {report.request.output}"]

@hookimpl
def grader_reports():
    return {"slip": Slip()}
"""


@pytest.fixture
def round_(doubling):
    doubling.write("contest.yaml", {**ROUND, "title": "Round", "penalty": 7})
    send(doubling, "quick", 3, WRONG)
    send(doubling, "quick", 10, RIGHT)
    send(doubling, "stuck", 5, WRONG)
    return doubling


def test_a_report_reads_the_times_the_penalties_and_the_schedule(round_, install):
    printed = round_.grade("events/", "--format", "feed", env=install(FEED)).stdout
    assert json.loads(printed) == {
        "contest": ["Round", "icpc", 7],
        "schedule": ["2020-02-01T13:00:00+01:00", "2020-02-01T17:00:00+00:00", None],
        "events": [["Double", 1, True]],
        "minutes": [3, 10, 5],
        "totals": [{"solved": 1, "penalty": 17}, {"solved": 0, "penalty": 0}],
        "points": [1, 0],
        "tries": [[2, 0, 10, True], [1, 0, None, False]],
    }


def test_a_function_keeps_the_ways_of_the_report_that_it_replaces(round_, install):
    round_.grade("events/", "--output", "out.csv", env=install(FEED))
    assert (round_.root / "out.csv").read_bytes() == codecs.BOM_UTF8 + "café".encode()


def test_a_reporter_says_how_it_is_used(round_, install):
    env, slip = install(SLIP), round_.root / "out.slip"
    done = round_.grade("events/", "--contestant", "quick", "-o", "out.slip", env=env)
    assert (slip.read_text(), done.stderr) == ("accepted", "Hand out out.slip\n")
    assert "name somebody" in round_.error("events/", "-o", slip, env=env)
    assert slip.read_text() == "refused, False"
    entry = round_.write("double.py", WRONG)
    assert round_.grade("check", entry, "--format=slip", env=env, status=1).stdout == "wrong-answer"
    assert "slip" in round_.grade("check", "--help", env=env).stdout
    assert "is not one of" in round_.error("check", entry, "--format=csv", env=env)


def test_gradescope_is_told_of_a_broken_plugin(round_, install):
    done = round_.grade("events/", "--format=gradescope", env=install("1 / 0"), status=2)
    assert "The autograder has a problem" in json.loads(done.stdout)["output"]


def test_check_completes_its_formats(round_):
    words = {"COMP_WORDS": "grade check --format g", "COMP_CWORD": "3"}
    done = round_.grade(env={"_GRADE_COMPLETE": "bash_complete", **words})
    assert done.stdout.split() == ["plain,gradescope"]


def test_advice_on_the_format(round_):
    assert "did you mean grid?" in round_.error("events/", "--format", "gird")
    assert "github, or a tabulate style" in round_.error("events/", "--format", "xyzzy")
    assert "a site is a folder" in round_.error("events/", "--format", "site")
    done = round_.grade("events/", "--output", "out.html")
    assert "plain text. For web pages, pass --format site --output DIR" in done.stderr


@pytest.mark.parametrize(
    ("kept", "name"), [("site", "site"), pytest.param("exports", "csv", marks=pytest.mark.matrix)]
)
def test_a_report_needs_no_other_report(round_, tmp_path, kept, name):
    copy = shutil.copytree(ROOT / "grader", tmp_path / "copy/grader")
    for plugin in {"tables", "exports", "site", "points"} - {kept}:
        shutil.rmtree(copy / "plugins" / plugin)
    env, command = {"PYTHONPATH": str(copy.parent)}, ("events/", "--format", name, "-o", "out")
    assert "no format is the default here" in round_.error(env=env)
    round_.grade(*command, env=env)
    assert (round_.root / "out").exists()
    round_.write("contest.yaml", {"title": "Round"})
    assert "none is the default; choose from icpc" in round_.error(*command, env=env)
