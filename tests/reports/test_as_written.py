"""People's text appears as they wrote it, and a program's output has nothing invisible in it."""

import json
from functools import cache
from xml.etree import ElementTree

import pytest

from tests.kit import Contest
from tests.reports.games import RIGHT, add_contestant
from tests.reports.test_csv import records, sheet

NAMES = {
    "ideographic space": "見本\u3000一",
    "no-break spaces": "Sample\xa0A\u202fB",
    "direction marks": "דוגמה\u200f 1\u200e\u061c",
    "variation selectors": "Sample ❤\ufe0f 葛\U000e0100",
    "soft hyphen": "Sam\xadple",
    "emoji tags": "Sample 🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "new emoji": "Sample \U0001fae8",
    "word break": "ตัว\u200bอย่าง",
}
REASON = ["The server was down\xa0!", "So the second mail counts."]
STYLES = ["table", "grid", "github", "html", "tsv", "csv", "junit"]


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    contest = Contest(tmp_path_factory.mktemp("people"))
    case = {"name": "two", "input": "2\xa0", "expect": "4"}
    contest.event("double", [case], title="Twice\xa0!")
    contest.write("events/double/statement.md", "Doublez\u202f!")
    for folder, name in NAMES.items():
        add_contestant(contest, folder, {"double.py": RIGHT}, name=name)
    add_contestant(contest, "spoof", {"double.py": RIGHT}, name="a\u202eb\u2067c\u2028d\ne")
    add_contestant(contest, "formula", {"double.py": RIGHT}, name="\u200e=1+1")
    entries = {"double.py": r"print('5\u200b')", "double\u200e.pl": ""}
    add_contestant(contest, "見本\u3000二", entries, country="Peru")
    ruling = {"contestant": "見本\u3000二", "event": "double", "points": 1}
    contest.write("contest.yaml", {"rulings": [ruling | {"reason": "\n".join(REASON)}]})
    return contest


@pytest.fixture(scope="module")
def printed(people):
    return cache(lambda style: people.grade("events/", "--format", style).stdout)


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_names_stay_and_what_could_mislead_is_spelt_out(printed, style):
    shown = printed(style).replace("\\\\", "\\")
    assert [name for name in NAMES.values() if name not in shown] == []
    assert r"\u3000" not in shown
    assert r"a\u202eb\u2067c\u2028d\ne" in shown
    assert r"5\u200b" in shown
    assert r"no event is named double\u200e" in shown


@pytest.mark.parametrize("style", STYLES)
def test_a_reason_keeps_its_lines(printed, style):
    lines = printed(style).split("\n")
    first = max(number for number, line in enumerate(lines) if REASON[0] in line)
    assert REASON[1] not in lines[first]
    assert REASON[1] in "".join(lines[first + 1 : first + 3])


def test_a_reason_is_one_value_for_programs(people, printed):
    reason = "\n".join(REASON)
    assert reason in [row["double ruling"] for row in records(printed("csv"))]
    assert sheet(people, "--by", "country")[0]["rulings"].endswith(reason)
    root = ElementTree.fromstring(printed("junit"))
    assert root.find(".//property[@name='ruling']").get("value").endswith(reason)
    assert r"Input: 2\u00a0" in root.findtext(".//failure")


def test_gradescope(people):
    done = people.grade("events/", "--format", "gradescope", "--contestant", "見本\u3000二")
    results = json.loads(done.stdout)
    ruling, entry = results["tests"]
    assert results["output"].startswith("見本\u3000二")
    assert ruling["name"] == "Twice\xa0!: ruling"
    assert ruling["output"].endswith("\n".join(REASON))
    assert r"5\u200b" in entry["output"]


def test_nothing_invisible_hides_a_formula(printed):
    assert "'\u200e=1+1" in [row["name"] for row in records(printed("csv"))]


def test_a_statement_stays_and_its_examples_are_spelt_out(people):
    shown = people.grade("show", "double").stdout
    assert all(part in shown for part in ("Twice\xa0!", "Doublez\u202f!", r"2\u00a0"))
