"""The forms of the standings that `--by` chooses from."""

import pytest

from tests.kit import Contest
from tests.reports.games import ECHO, RIGHT, SMALL_ONLY, TRIPLES, add_contestant, add_events


def boards(contest, by):
    return {
        board["title"]: [(row["rank"], row["name"], *row["cells"]) for row in board["rows"]]
        for board in contest.report("--by", by)["boards"]
    }


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    contest = Contest(tmp_path_factory.mktemp("league"))
    add_events(contest)
    bash = "read n; echo $((2 * n))"
    add_contestant(contest, "a", {"double.py": SMALL_ONLY, "double.sh": bash}, country="USA")
    add_contestant(contest, "b", {"double.py": RIGHT}, country="us")
    add_contestant(contest, "c", {"echo.py": ECHO}, country="United States")
    add_contestant(contest, "d", {"double.py": TRIPLES}, country="the  U.K.")
    add_contestant(contest, "e", {"essay.txt": "no entry"}, country="Narnia")
    add_contestant(contest, "f", {"echo.py": "print()"}, country="NARNIA")
    rulings = [
        {"contestant": "d", "event": "double", "points": 3, "reason": "Unclear statement"},
        {"contestant": "e", "event": "echo", "points": 3, "reason": "Lost mail"},
    ]
    contest.write("contest.yaml", {"rulings": rulings})
    return contest


def test_overall_counts_the_best_entry_and_ties_share_a_rank(league):
    assert boards(league, "overall")["Standings"] == [
        (1, "a", 10, None, 10),
        (1, "b", 10, None, 10),
        (3, "c", None, 5, 5),
        (4, "d", 3, None, 3),
        (4, "e", None, 3, 3),
        (6, "f", None, 0, 0),
    ]


def test_a_division_is_ranked_whole_and_in_each_language(league):
    assert boards(league, "division") == {
        "Advanced, all languages": [(1, "c", 5, 5), (2, "e", 3, 3), (3, "f", 0, 0)],
        "Advanced, python": [(1, "c", 5, 5), (2, "f", 0, 0)],
        "Beginner, all languages": [(1, "a", 10, 10), (1, "b", 10, 10), (3, "d", 3, 3)],
        "Beginner, bash": [(1, "a", 10, 10)],
        "Beginner, python": [(1, "b", 10, 10), (2, "a", 6, 6), (3, "d", 3, 3)],
    }


def test_a_ruling_counts_in_the_languages_that_were_entered(league):
    found = boards(league, "language")
    assert found["In bash"] == [(1, "a", 10, None, 10)]
    points = [(row[1], row[-1]) for row in found["In python"]]
    assert points == [("b", 10), ("a", 6), ("c", 5), ("d", 3), ("f", 0)]


def test_a_country_is_one_however_it_is_spelt(league):
    assert boards(league, "country")["Countries"] == [
        (1, "United States", 3, 25),
        (2, "Narnia", 2, 3),
        (2, "United Kingdom", 1, 3),
    ]


@pytest.mark.parametrize("by", ["division", "country"])
def test_the_table_gives_the_reasons_for_rulings(league, by):
    table = league.grade("events/", "--by", by).stdout
    assert "3 points: Unclear statement" in table
    assert "3 points: Lost mail" in table


def test_user_groups_are_ranked_by_the_share_who_entered(contest):
    add_events(contest)
    sizes = {"Big": 100, "Small": 20, "Tiny": 10, "Absent": 5}
    contest.write("contest.yaml", {"user-groups": sizes})
    for group, count in {"Big": 27, "small": 6, "Tiny": 3, "Unlisted": 1}.items():
        for number in range(count):
            add_contestant(contest, f"{group}-{number}", {"echo.py": ECHO}, group=group)
    contest.entry("Big-0", "double.py", RIGHT)
    add_contestant(contest, "onlooker", {}, group="Big")
    assert boards(contest, "group")["User Group Challenge"] == [
        (1, "Small", 6, 20, "30.0%"),
        (1, "Tiny", 3, 10, "30.0%"),
        (3, "Big", 27, 100, "27.0%"),
        (4, "Absent", 0, 5, "0.0%"),
        (None, "Unlisted", 1, None, None),
    ]


def test_ties_are_listed_by_the_name_shown(doubling):
    for folder, name in {"a": "Sample Z", "b": "sample É", "c": "Sample A"}.items():
        add_contestant(doubling, folder, {"double.py": RIGHT}, name=name)
    names = [row[1] for row in boards(doubling, "overall")["Standings"]]
    assert names == ["Sample A", "sample É", "Sample Z"]


def test_a_board_keeps_its_json_keys(league):
    (board,) = league.report()["boards"]
    assert board.keys() >= {"title", "subject", "columns", "rows", "events", "division", "language"}
    assert board["rows"][0].keys() >= {"rank", "name", "cells", "score", "contestant", "rulings"}


def test_a_shared_nickname_is_told_apart_by_its_folder(doubling):
    add_contestant(doubling, "first", {"double.py": RIGHT}, name="Ace")
    add_contestant(doubling, "second", {"double.py": RIGHT}, name="ace")
    names = [row[1] for row in boards(doubling, "overall")["Standings"]]
    assert names == ["Ace (first)", "ace (second)"]
