"""Points, groups and dependencies."""

import pytest

from tests.packages.kit import RIGHT, enter, scores, wrong_on
from tests.polygon.kit import AS_ASKED, SAME_WORDS, Polygon


def subtasks(contest, **settings):
    """The last group comes first in the package, and depends on both others."""
    package = Polygon(contest, **settings)
    package.test(1, group="0", points=0, sample="true")
    for given, group, points in [(6, 3, 50), (7, 3, 0), (2, 1, 10), (3, 1, 10)]:
        package.test(given, group=group, points=points)
    package.test(4, group="each", points=12.5)
    package.test(5, group="each", points=17.5)
    package.group("0", "each-test")
    package.group("1", "complete-group")
    package.group("each", "each-test")
    package.group("3", "complete-group", "1", "each", points=50)
    return package.save()


def test_policies_and_dependencies(contest):
    subtasks(contest)
    enter(contest, right=RIGHT, **{f"fails-{n}": wrong_on(n) for n in (1, 3, 4, 7)})
    enter(contest, all="print(0)")
    assert scores(contest) == {
        "right": ("accepted", 100),
        "fails-1": ("partially-accepted", 100),
        "fails-3": ("partially-accepted", 30),
        "fails-4": ("partially-accepted", 37.5),
        "fails-7": ("partially-accepted", 50),
        "all": ("wrong-answer", 0),
    }
    assert "group0 0, group1 20, each 30, group3 50" in contest.grade("show", "double").stdout


def test_attempts_on_different_subtasks_add_up_in_an_olympiad(contest):
    subtasks(contest)
    contest.write("contest.yaml", "ranking: ioi")
    contest.entry("one", "double@20200101T120000Z.py", wrong_on(4, 5))
    contest.entry("one", "double@20200101T120100Z.py", wrong_on(2))
    assert contest.report()["standings"][0]["points"] == 50


def asking(points):
    return f"n = int(input())\nprint({points}.get(n, 2 * n))"


@pytest.mark.parametrize(
    ("in_percent", "asked", "earned"),
    [
        ("false", {4: 2.5, 2: 15, 3: 5, 6: 25}, 20 + 5 + 25),
        ("true", {4: 20, 2: 75, 3: 25, 6: 50}, 20 + 5 + 25),
        ("false", {4: 999}, 100),
        ("false", {4: 0}, 37.5),
    ],
)
def test_a_checker_gives_points(contest, in_percent, asked, earned):
    subtasks(contest, checker=AS_ASKED, treat_points_from_checker_as_percent=in_percent)
    enter(contest, one=asking(asked))
    assert scores(contest)["one"][1] == earned


def test_points_that_are_no_number_are_the_checkers_failure(contest):
    subtasks(contest, checker=AS_ASKED)
    enter(contest, **{each: f"print('{each}')" for each in ("nan", "inf", "-1", "many")})
    assert set(scores(contest, status=None).values()) == {("judge-error", 0)}


def test_where_no_test_has_points_the_checkers_have_no_maximum(contest):
    package = Polygon(contest, checker=AS_ASKED)
    package.test(1, points=0)
    package.test(2, points=0)
    package.save()
    enter(contest, one=asking({1: 700, 2: 0.5}))
    assert scores(contest) == {"one": ("accepted", 700.5)}
    assert "no maximum" in contest.grade("show", "double").stdout


def test_points_that_nothing_can_earn_are_no_points(contest):
    package = Polygon(contest, checker='"testlib.h"\n' + SAME_WORDS)
    package.resource("testlib.h", "quitp")
    package.test(1, points=0)
    package.save()
    enter(contest, right=RIGHT, wrong="print(0)")
    assert scores(contest) == {"right": ("accepted", 1), "wrong": ("wrong-answer", 0)}


@pytest.mark.parametrize(
    ("said", "score"),
    [
        ("score: 0 points 4 of points 10", ("partially-accepted", 4)),
        ("best points 9\npoints 4", ("partially-accepted", 4)),
        ("points 0 found\npartially correct (7)", ("wrong-answer", 0)),
        ("points 0 found\npoints 10", ("judge-error", 0)),
    ],
)
def test_points_among_logging_and_quotations(contest, said, score):
    package = Polygon(
        contest, checker=f'leave(0, "ok") if output == answer else leave(7, {said!r})'
    )
    package.test(1, points=10)
    package.save()
    enter(contest, one="print(0)")
    assert scores(contest, status=None) == {"one": score}
