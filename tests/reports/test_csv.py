import codecs
import csv
import io
import subprocess

import pytest

from tests.kit import GRADE
from tests.reports.games import CONTROLS_SPELT, MARKUP, RIGHT, add_events, break_the_judge


def records(text):
    header, *rows = csv.reader(io.StringIO(text, newline=""), strict=True)
    return [dict(zip(header, row, strict=True)) for row in rows]


def sheet(contest, *args, **settings):
    return records(contest.grade("events/", "--format", "csv", *args, **settings).stdout)


@pytest.fixture(scope="module")
def raw(games, tmp_path_factory):
    path = tmp_path_factory.mktemp("csv") / "standings.csv"
    games.grade("events/", "--format", "csv", "--output", path, env={"LC_ALL": "C"})
    return path.read_bytes()


@pytest.fixture(scope="module")
def rows(raw):
    return {row["contestant"]: row for row in records(raw.decode("utf-8-sig"))}


def test_every_line_ends_in_crlf(raw, rows):
    assert raw.count(b"\r\n") == raw.count(b"\n") == len(rows) + 1


@pytest.mark.parametrize("name", ["csv", "tsv"])
def test_a_file_tells_excel_that_it_is_utf8(games, tmp_path, name):
    games.grade("events/", "--format", name, "--output", tmp_path / "sheet")
    piped = games.grade("events/", "--format", name).stdout
    assert "José" in piped
    assert (tmp_path / "sheet").read_text("utf-8") == f"\ufeff{piped}"


def test_a_file_of_ascii_needs_no_mark(doubling, tmp_path):
    doubling.grade("events/", "--output", tmp_path / "sheet.csv")
    assert (tmp_path / "sheet.csv").read_bytes().startswith(b"board,")


@pytest.mark.slow
@pytest.mark.parametrize("output", ["-", "/dev/stdout", "/dev/fd/1"])
def test_stdout_has_no_mark_wherever_it_leads(games, raw, tmp_path, output):
    arguments = ("events/", "--format", "csv", "--output", output)
    assert games.grade(*arguments).stdout.startswith("board,")
    (log := tmp_path / "log").write_bytes(b"earlier\n")
    with log.open("ab") as stdout:
        subprocess.run([*GRADE, *arguments], cwd=games.root, stdout=stdout, check=True)
    assert log.read_bytes() == b"earlier\n" + raw.removeprefix(codecs.BOM_UTF8)


def test_a_row_has_the_best_entry_and_every_failure(rows):
    ada = rows["ada"]
    assert (ada["rank"], ada["points"], ada["country"]) == ("1", "15", "United States")
    assert (ada["double points"], ada["double language"]) == ("10", "python")
    assert ada["double verdict"] == "accepted"
    assert ada["double failure"].startswith("double.sh: wrong answer on five")
    assert ada["open points"] == ada["open verdict"] == ""
    assert ada["provisional"] == "no"


def test_the_grader_sees_hidden_cases_hints_and_rulings(rows):
    assert "expected '848486', got '7117'" in rows["formula"]["double failure"]
    assert rows["ruled"]["double hint"] == "It <b>triples</b>."
    assert rows["ruled"]["double points"] == "10"
    assert rows["ruled"]["double ruling"] == "'=Unclear <i>"


def test_names_and_output_stay_text(rows):
    assert (rows["formula"]["name"], rows["formula"]["country"]) == ("'=1+1", "'@home")
    assert rows["José & Zoë"]["name"] == "José & Zoë"
    assert rows["markup"]["name"] == MARKUP
    assert rows["controls"]["name"] == CONTROLS_SPELT
    assert r"\xa9\xc3" in rows["markup"]["echo failure"]


def test_no_file_is_skipped_silently(rows):
    assert "skipped-marker.docx" in rows["ada"]["skipped"]
    assert "essay.txt" in rows["idle"]["skipped"]
    assert rows["idle"]["rank"] == ""
    assert "stray.py" in rows[""]["skipped"]


def test_a_board_for_one_language_tells_of_that_language(games):
    found = {(r["board"], r["contestant"]): r for r in sheet(games, "--by", "division")}
    ada = found["Beginner, bash", "ada"]
    assert (ada["points"], ada["double verdict"], ada["echo points"]) == ("0", "wrong-answer", "")
    assert found["Advanced, all languages", "ada"]["points"] == "5"


def test_countries_carry_their_rulings(games):
    first = sheet(games, "--by", "country")[0]
    assert (first["name"], first["contestants"], first["points"]) == ("United States", "2", "25")
    assert first["rulings"] == "ruled, double, 10 points: =Unclear <i>"


def test_a_share_is_a_number(games):
    shares = [(row["name"], row["share"]) for row in sheet(games, "--by", "group")]
    assert shares == [("Night Owls", "0.25"), ("Larks", "0.1"), (MARKUP, "")]


def test_a_penalty_is_a_number_and_doubt_is_marked(contest):
    add_events(contest)
    break_the_judge(contest)
    contest.entry("ada", "double.py", RIGHT)
    ruling = {"contestant": "ada", "event": "double", "points": -2.5, "reason": "Copied"}
    contest.write("contest.yaml", {"rulings": [ruling]})
    (row,) = sheet(contest, status=1)
    assert (row["points"], row["provisional"]) == ("-2.5", "yes")


def test_an_empty_contest_is_a_header(doubling):
    text = doubling.grade("events/", "--format", "csv", "--by", "language").stdout
    assert text.startswith("board,rank,contestant,")
    assert records(text) == []
