"""`--format csv`. Columns may be added after the ones here; `provisional` is found by name."""

import csv
import io

import pytest

from tests.pinned.boards import BOTH, CRASH, LATE, MISTAKEN, NAMES, PEOPLE, RIGHT
from tests.pinned.matching import assert_holds, by
from tests.pinned.support import RULING

PER_EVENT = ("points", "language", "verdict", "failure", "hint", "ruling")
COLUMNS = [
    *("board", "rank", "contestant", "name", "country", "group", "points"),
    *(f"{event} {key}" for event in BOTH for key in PER_EVENT),
    "skipped",
]


def table(contest, kind, columns):
    text = contest.grade("events/", "--format", "csv", "--by", kind).stdout
    header, *rows = csv.reader(io.StringIO(text))
    assert header[: len(columns)] == columns
    records = [dict(zip(header, row, strict=True)) for row in rows]
    assert {each["provisional"] for each in records} == {"no"}
    return records


def values(records, columns):
    return [[each[column] for column in columns] for each in records]


@pytest.fixture(scope="module")
def tables(known):
    return {kind: table(known, kind, COLUMNS) for kind in PEOPLE}


@pytest.mark.parametrize("kind", PEOPLE)
def test_boards_of_people(tables, kind):
    wanted = []
    for (title, events, _, _), places in PEOPLE[kind]:
        for rank, who, (*cells, points) in places:
            earned = dict(zip(events, cells, strict=True))
            row = [title, rank, who, NAMES[who], points, *map(earned.get, BOTH)]
            wanted.append(["" if cell is None else str(cell) for cell in row])
    columns = ["board", "rank", "contestant", "name", "points", "double points", "factors points"]
    assert values(tables[kind], columns) == wanted


def test_the_details_of_a_row(tables):
    rows = by("contestant", tables["overall"])
    wanted = {
        RIGHT: {
            "country": "United States",
            "group": "Sample user group A",
            "double language": "python",
            "double verdict": "accepted",
            "double failure": "",
            "double hint": "",
            "double ruling": "",
            "factors language": "perl",
            "skipped": "",
        },
        LATE: {"double verdict": "late", "double ruling": RULING["reason"], "factors verdict": ""},
        MISTAKEN: {"double verdict": "wrong-answer", "double hint": "the sign is dropped"},
        CRASH: {"country": "", "group": "", "double verdict": "runtime-error"},
    }
    assert_holds(rows, wanted)
    assert "minus-300" in rows[MISTAKEN]["double failure"]
    assert "submissions/sample-crash/triple.pl" in rows[CRASH]["skipped"]


def test_countries(known):
    columns = ["board", "rank", "name", "contestants", "points", "rulings"]
    records = table(known, "country", columns)
    assert values(records, columns[:-1]) == [
        ["Countries", "1", "United States", "2", "11"],
        ["Countries", "2", "Brazil", "2", "7"],
    ]
    assert RULING["reason"] in records[0]["rulings"]
    assert records[1]["rulings"] == ""


def test_groups(known):
    columns = ["board", "rank", "name", "entered", "members", "share", "rulings"]
    assert values(table(known, "group", columns), columns) == [
        ["User Group Challenge", "1", "Sample user group A", "2", "4", "0.5", ""],
        ["User Group Challenge", "2", "Sample user group B", "1", "10", "0.1", ""],
        ["User Group Challenge", "", "Sample user group C", "1", "", "", ""],
    ]
