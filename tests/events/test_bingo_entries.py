"""Bingo entries, judged by the real command."""

import shutil
from pathlib import Path

import pytest
import yaml

from events.bingo.rules import COLUMN_NUMBERS, LETTERS, LINES, Game
from events.bingo.tasks import read_task
from tests.kit import ROOT, Contest, require

ENTRIES = Path(__file__).parent / "entries"
REFERENCE = (ROOT / "events" / "bingo" / "reference.py").read_text()
CASES = yaml.safe_load((ROOT / "expected" / "bingo.yaml").read_text())["cases"]
PLAYS = [read_task(case["input"]) for case in CASES if case["group"] == "play"]


def changed(old, new, source=REFERENCE):
    assert old in source
    return source.replace(old, new)


def bingo_contest(root, names):
    contest = Contest(root)
    contest.borrow("bingo")
    shutil.rmtree(contest.root / "events" / "bingo" / "mistakes")
    contest.write("expected/bingo.yaml", {"cases": [c for c in CASES if c["name"] in names]})
    return contest


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    require("perl")
    names = ("one-card", "one-free-space", "one-draw", "middle-row", "two-lines-at-once")
    contest = bingo_contest(tmp_path_factory.mktemp("bingo"), names)
    # A shorter time limit makes for a shorter wait on the entry that never answers.
    contest.write("events/bingo/event.yaml", {"title": "Bingo", "limits": {"time": 1}})
    contest.entry(
        "unflushed", "bingo.pl", changed("$| = 1;", "", (ENTRIES / "bingo.pl").read_text())
    )
    start = "task, *sizes"
    for name, (old, new) in {
        "clock-seed": (start, f"import time\nrandom.seed(int(time.time()))\n{start}"),
        "fixed-seed": (start, f"random.seed(1)\n{start}"),
        "other-line": ("for line in lines:", "for line in reversed(lines):"),
        "centre": ("random.sample(range(25), free)", "[12][:free]"),
        "false-bingo": ('return "INVALID"', 'return "BINGO 1 2 3 4 5"'),
        "wrong-line": ('" ".join(line)', '" ".join(lines[0])'),
        "bare-bingo": ('"BINGO " + " ".join(line)', '"BINGO"'),
        "quitter": ('return "REPEAT"', "sys.exit()"),
        "chatty": ("    play()\n", "    play()\n    print('Bye')\n"),
    }.items():
        contest.entry(name, "bingo.py", changed(old, new))
    return contest.results()


def test_a_seed_from_the_clock_is_fair(results):
    assert results["clock-seed"]["verdict"] == "accepted"


def test_of_two_finished_lines_either_is_right(results):
    assert results["other-line"]["verdict"] == "accepted"


@pytest.mark.parametrize(
    ("contestant", "verdict", "message"),
    [
        ("fixed-seed", "wrong-answer", "every run prints the same card"),
        ("centre", "wrong-answer", "free spaces are not placed at random"),
        ("false-bingo", "wrong-answer", "call 1 (I15): expected INVALID, got 'BINGO 1 2 3 4 5'"),
        ("wrong-line", "wrong-answer", "expected BINGO 3 18 FS 48 63, got 'BINGO 1 16 31 46 61'"),
        ("bare-bingo", "wrong-answer", "expected BINGO 3 18 FS 48 63, got 'BINGO'"),
        ("quitter", "wrong-answer", "it ended without answering B3"),
        ("chatty", "wrong-answer", "'Bye' after its last answer"),
        ("unflushed", "time-limit", "flush the output"),
    ],
)
def test_a_faulty_entry_is_told_its_fault(results, contestant, verdict, message):
    failure = next(case for case in results[contestant]["cases"] if case["verdict"] != "accepted")
    assert failure["verdict"] == verdict
    assert message in failure["message"]


def test_a_fair_perl_entry_passes_every_case(contest):
    require("perl")
    contest.borrow("bingo")
    contest.entry("perl", "bingo.pl", (ENTRIES / "bingo.pl").read_bytes())
    report = contest.report()
    assert [each["verdict"] for each in report["references"]] == ["accepted"]
    assert [each["points"] for each in report["results"]] == [10]


@pytest.mark.matrix
def test_a_plain_powershell_entry_passes_the_largest_cases(tmp_path):
    require("pwsh")
    contest = bingo_contest(
        tmp_path, ("two-free-spaces", "many-draws", "middle-row", "range-edges")
    )
    contest.entry("powershell", "bingo.ps1", (ENTRIES / "bingo.ps1").read_bytes())
    assert contest.verdicts() == {"powershell": "accepted"}


def test_the_fixtures_win_on_each_line_on_two_at_once_and_on_none():
    endings, spaces = set(), set()
    for task in PLAYS:
        game = Game(task.card)
        for call in task.calls:
            game.hear(call)
        endings.add(tuple(game.finished_lines()))
        spaces |= {sum(task.card[at] is None for at in line) for line in game.finished_lines()}
    assert len(set(LINES)) == 12
    assert endings >= {(line,) for line in LINES}
    assert {len(ending) for ending in endings} == {0, 1, 2}
    assert spaces == {0, 1, 2, 3}


def test_the_fixtures_end_each_diagonal_on_the_centre():
    centre, endings = 12, set()
    for task in PLAYS:
        game = Game(task.card)
        for call in task.calls:
            game.hear(call)
        if task.calls[-1] == f"N{task.card[centre]}":
            endings.add(tuple(game.finished_lines()))
    assert endings >= {(range(0, 25, 6),), (range(4, 21, 4),)}


def test_the_fixtures_call_both_sides_of_every_edge_of_a_range():
    called = {call for task in PLAYS for call in task.calls}
    for letter, (low, *_, high) in zip(LETTERS, COLUMN_NUMBERS, strict=True):
        assert called >= {f"{letter}{number}" for number in (low - 1, low, high, high + 1)}
