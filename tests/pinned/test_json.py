"""Every key of `grade events/ --format json`."""

import pytest

from tests.pinned.boards import LATE, NAMES, PEOPLE
from tests.pinned.matching import NUMBER, TEXT, WHOLE, assert_holds, by
from tests.pinned.support import RULING

CASES = [
    ("two", "small", False),
    ("minus-300", "small", False),
    ("from-file", "small", False),
    ("secret", "small", True),
    ("secret-file", "large", True),
    ("small-generated-1", "small", True),
    ("small-generated-2", "small", True),
    ("large-generated-1", "large", True),
]
STANDINGS = [
    {"rank": rank, "contestant": who, "points": cells[-1]}
    for rank, who, cells in PEOPLE["overall"][0][1]
]


@pytest.fixture(scope="module")
def report(known):
    return known.report()


def test_the_document(report):
    wanted = {
        "format": 1,
        "title": "Sample stored contest",
        "provisional": False,
        "runs": {"executed": WHOLE, "cached": WHOLE},
        "rulings": [RULING],
        "standings": STANDINGS,
        "skipped": [{"file": "submissions/sample-crash/triple.pl", "reason": TEXT}],
    }
    assert_holds(report, wanted)
    assert report["sandbox"] in ("bubblewrap", "landlock")


def test_contestants_are_as_typed(report):
    found = by("contestant", report["contestants"])
    assert {who: each["name"] for who, each in found.items()} == NAMES
    assert_holds(found["sample-late"], {"country": "us", "group": "Sample user group A"})
    assert_holds(found["sample-crash"], {"country": None, "group": None})


def test_a_result(report):
    right = ("two", "secret-file", "large-generated-1")
    wanted = {
        "contestant": "sample-mistaken",
        "event": "double",
        "language": "perl",
        "verdict": "wrong-answer",
        "points": 2,
        "note": None,
        "hint": "the sign is dropped",
        "cases": [
            {
                "name": name,
                "group": group,
                "verdict": "accepted" if name in right else "wrong-answer",
                "hidden": hidden,
                "seconds": NUMBER,
                "message": "" if name in right else TEXT,
            }
            for name, group, hidden in CASES
        ],
    }
    found = by("file", report["results"])["submissions/sample-mistaken/double.pl"]
    assert_holds(found, wanted)
    assert "1554" in found["cases"][3]["message"]  # the grader's report quotes hidden cases


def test_a_result_keeps_its_points_under_a_ruling(report):
    found = by("file", report["results"])["submissions/sample-late/double.pl"]
    assert_holds(found, {"verdict": "late", "points": 0, "note": TEXT, "hint": None})


def test_a_reference(report):
    found = by("file", report["references"])["events/factors/reference.py"]
    wanted = {"event": "factors", "language": "python", "verdict": "accepted", "points": 4}
    assert_holds(found, wanted | {"note": None, "hint": None, "cases": [{"group": None}] * 4})
    assert "contestant" not in found


def board(title, subject, columns, rows, events=(), division=None, language=None):
    keys = ("rank", "name", "cells", "score", "contestant", "rulings")
    return {
        "title": title,
        "subject": subject,
        "columns": columns,
        "events": list(events),
        "division": division,
        "language": language,
        "rows": [dict(zip(keys, row, strict=True)) for row in rows],
    }


def people(heading, places):
    title, events, division, language = heading
    rows = [
        (rank, NAMES[who], cells, cells[-1], who, [RULING] if who == LATE else [])
        for rank, who, cells in places
    ]
    return board(title, "Contestant", [*events, "Points"], rows, events, division, language)


COUNTRIES = [(1, "United States", [2, 11], 11, None, [RULING]), (2, "Brazil", [2, 7], 7, None, [])]
GROUPS = [
    (1, "Sample user group A", [2, 4, "50.0%"], 0.5, None, []),
    (2, "Sample user group B", [1, 10, "10.0%"], 0.1, None, []),
    (None, "Sample user group C", [1, None, None], None, None, []),
]
BOARDS = {
    **{kind: [people(*each) for each in boards] for kind, boards in PEOPLE.items()},
    "country": [board("Countries", "Country", ["Contestants", "Points"], COUNTRIES)],
    "group": [board("User Group Challenge", "User group", ["Entered", "Members", "Share"], GROUPS)],
}


@pytest.mark.parametrize("kind", BOARDS)
def test_boards(known, report, kind):
    found = report if kind == "overall" else known.report("--by", kind)
    assert_holds(found, {"boards": BOARDS[kind], "standings": STANDINGS})
