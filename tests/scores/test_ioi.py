"""`ranking: ioi`."""

import csv
import io

import pytest

from tests.packages.kit import CURRENT, Package, wrong_on
from tests.scores.test_objectives import JUDGE, points, site_text

FIRST, SECOND, THIRD = (f"task@20200101T1{n}0000Z.py" for n in range(3))
CASES = [
    {"name": group, "group": group, "input": str(n), "expect": str(2 * n)}
    for n, group in enumerate(("small", "large"), 1)
]


@pytest.fixture
def olympiad(contest):
    contest.write("contest.yaml", {"ranking": "ioi"})
    contest.event("task", CASES, points={"small": 40, "large": 60})
    contest.entry("both", FIRST, wrong_on(2))
    contest.entry("both", SECOND, wrong_on(1))
    contest.entry("both", THIRD, "(")
    contest.entry("one", FIRST, wrong_on(1))
    return contest


def test_subtasks_add_up_over_attempts_in_every_report(olympiad):
    both, one = olympiad.report()["standings"]
    assert (both["points"], one["points"]) == (100, 60)
    assert {each["group"]: each["file"] for each in both["credits"]["task"]} == {
        "small": f"submissions/both/{FIRST}",
        "large": f"submissions/both/{SECOND}",
    }
    made_up = f"small 40 ({FIRST}) + large 60 ({SECOND})"
    for name in ("table", "junit"):
        assert made_up in " ".join(olympiad.grade("events/", "--format", name).stdout.split())
    rows = csv.DictReader(io.StringIO(olympiad.grade("events/", "--format", "csv").stdout))
    assert next(rows)["task credits"] == made_up
    site = site_text(olympiad)
    assert all(each in site for each in ("counts for small", "counts for large", "does not count"))


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ({"attempt": FIRST, "verdict": "ignored"}, 60),
        ({"attempt": SECOND, "verdict": "rejected"}, 40),
        ({"attempt": THIRD, "verdict": "accepted"}, 100),
        ({"event": "task", "points": 70}, 70),
    ],
)
def test_rulings(olympiad, ruling, expected):
    rulings = [{"contestant": "both", "reason": "why", **ruling}]
    olympiad.write("contest.yaml", {"ranking": "ioi", "rulings": rulings})
    assert points(olympiad)["both"] == expected


def test_the_freeze_and_bare_verdicts_hide_how_a_total_is_made(olympiad):
    olympiad.write("contest.yaml", {"ranking": "ioi", "freeze": "2020-01-01 10:30 UTC"})
    assert "40?" in (site := site_text(olympiad))
    assert "counts for" not in site
    olympiad.write("contest.yaml", {"ranking": "ioi", "feedback": "verdict"})
    assert "counts in part" in (site := site_text(olympiad))
    assert "counts for" not in site
    assert "The best of each group counts" not in site


@pytest.mark.parametrize("worth", [100, 7])
def test_a_packages_thirds_make_a_whole_and_tie(contest, worth):
    contest.write("contest.yaml", {"ranking": "ioi", "events": [{"name": "task", "points": worth}]})
    package = Package(contest.root / "events/task", **CURRENT, type="scoring")
    package.cases("sample", 9)
    for n in (1, 2, 3):
        package.cases(f"secret/g{n}", n)
        package.write(f"data/secret/g{n}/test_group.yaml", {"score_aggregation": "pass-fail"})
    for file, failed in zip((FIRST, SECOND, THIRD), [(2, 3), (1, 3), (1, 2)], strict=True):
        contest.entry("all", file, wrong_on(*failed))
        if file != THIRD:
            contest.entry("apart", file, wrong_on(*failed))
    contest.entry("at-once", FIRST, wrong_on(1))
    two_thirds = round(worth * 2 / 3, 6)
    assert points(contest) == {"all": worth, "apart": two_thirds, "at-once": two_thirds}


@pytest.mark.parametrize(("flags", "expected"), [("sum", 2), ("max", 1)])
def test_groups_add_up_only_where_the_package_adds_them(contest, flags, expected):
    contest.write("contest.yaml", {"ranking": "ioi"})
    package = Package(contest.root / "events/task", type="scoring")
    package.write("data/testdata.yaml", {"on_reject": "continue"})
    package.write("data/secret/testdata.yaml", {"grader_flags": f"{flags} always_accept"})
    for n, file in enumerate((FIRST, SECOND), 1):
        package.cases(f"secret/g{n}", n)
        package.write(f"data/secret/g{n}/testdata.yaml", {"grader_flags": "min"})
        contest.entry("both", file, wrong_on(n))
    assert points(contest) == {"both": expected}


def test_with_an_objective_each_group_comes_from_its_best_attempt(contest):
    contest.write("contest.yaml", {"ranking": "ioi"})
    cases = [{"name": g, "group": g, "input": str(n)} for n, g in enumerate("ab")]
    contest.event("task", cases, plugin=JUDGE, points={"a": 40, "b": 60}, objective="min")
    contest.entry("both", FIRST, "print(10, 80)")
    contest.entry("both", SECOND, "print(80, 20)")
    contest.entry("one", FIRST, "print(20, 10)")
    assert points(contest) == {"one": 80, "both": 70}
