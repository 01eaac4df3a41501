"""Which mistake fits an entry.

Each letter is a case's wrong output, a dot a right one, and `!` a crash. `|` starts another group.
"""

import pytest

from grader.core.feedback.fitting import Behaviour, best_hint
from grader.model import Mistake
from tests.kit import ROOT


def behaviour(outputs):
    cases = [(str(group), mark) for group, part in enumerate(outputs.split("|")) for mark in part]
    marks = {f"case-{n}": mark for n, (_, mark) in enumerate(cases)}
    return Behaviour(
        passed=frozenset(case for case, mark in marks.items() if mark == "."),
        wrong={case: mark for case, mark in marks.items() if mark.isalpha()},
        groups={f"case-{n}": group for n, (group, _) in enumerate(cases)},
    )


@pytest.mark.parametrize(
    ("entry", "mistakes", "hint"),
    [
        ("ab....", ["ab...."], "ab...."),
        ("a.....", ["a....."], ""),  # one case could be chance
        ("ax....", ["ab...."], ""),
        ("abxyz.", ["ab...."], "ab...."),  # that mistake, and another
        ("aaaaaa", ["aa...."], ""),  # one output throughout is a wider fault
        ("abc...", ["abcd.."], ""),  # it is right where the mistake is not
        ("ab!!!.", ["abcd.."], "abcd.."),  # that mistake, and a crash
        ("abxyz.", ["abcde."], ""),
        ("abcxy.", ["abcde."], "abcde."),
        ("aaaxy.", ["aaade."], ""),
        ("ab|xyz.", ["abcde."], "abcde."),  # another fault, in one group alone
        ("abxyz.", ["abcde.", "..fgh."], "abcde."),  # a second known mistake explains the rest
        ("abxy..", ["abcd..", "..xy.."], "..xy.."),  # one that never differs comes first
        ("abcd..", ["ab....", "abcd.."], "abcd.."),
        ("abcd..", ["ab....", "..cd.."], "ab...."),  # it makes both
        ("ab!!..", ["abc...", "ab.d.."], ""),  # nothing tells the two apart
        ("......", ["......"], ""),  # as for a mistake that only loops
        ("ab....", ["......"], ""),
        ("ab....", [], ""),
    ],
)
def test_the_hint_that_fits(entry, mistakes, hint):
    known = [Mistake(each, hint=each, signatures=behaviour(each).wrong) for each in mistakes]
    assert best_hint(behaviour(entry), known) == hint


def test_the_worked_example_in_the_docs():
    lines = (ROOT / "docs/feedback.md").read_text().replace("**", "").splitlines()
    rows = [line[2:].split(" | ") for line in lines if line.startswith(("| The ", "| Entry "))]
    answer, mistake, *entries = (row for row in rows if len(row) == 8)

    def behaviour_of(row):
        outputs = {f"case-{n}": row[n] for n in range(1, 7)}
        passed = frozenset(f"case-{n}" for n in range(1, 7) if row[n] == answer[n])
        wrong = {case: text for case, text in outputs.items() if text.isdigit()}
        wrong = {case: text for case, text in wrong.items() if case not in passed}
        return Behaviour(passed, wrong, groups=dict.fromkeys(wrong, ""))

    known = [Mistake("", hint="Yes", signatures=behaviour_of(mistake).wrong)]
    assert len(entries) == 7
    for row in entries:
        assert row[7].startswith(best_hint(behaviour_of(row), known) or "No"), row


def edited(path, *changes):
    source = (ROOT / "events" / path).read_text()
    for old, new in changes:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def test_a_dropped_last_ball_is_named_beside_a_second_fault_or_a_crash(contest):
    contest.borrow("bowling")
    dropped = "bowling/mistakes/last-ball-dropped.py"
    no_bonus = ("(3 if cleared else 2)", "(3 if cleared and _ < 9 else 2 - (strike and _ == 9))")
    contest.entry("no-bonus", "bowling.py", edited(dropped, no_bonus))
    crash = ("score = ball = 0", "score = ball = 0\nassert pins[0] < 9")
    contest.entry("crash", "bowling.py", edited(dropped, crash))
    hints = {each["hint"] for each in contest.results().values()}
    assert hints == {"the last ball of the game is never counted"}


@pytest.mark.slow
def test_a_free_space_that_is_always_the_centre_is_no_collision(contest):
    contest.borrow("bingo")
    source = edited("bingo/reference.py", ("random.sample(range(25), free)", "[12][:free]"))
    contest.entry("centre", "bingo.py", source)
    result = contest.results()["centre"]
    assert (result["verdict"], result["hint"]) == ("wrong-answer", None)
    assert "land on one cell" not in str(result)


def test_a_mistake_that_is_ruled_out_for_everyone_is_not_run_on(contest):
    contest.event("task", [{"name": f"n{n}", "input": n, "expect": n} for n in range(1, 21)])
    large = "n = int(input())\nprint(n if n < 19 else -n)"
    contest.write("events/task/mistakes/large.py", f"# large numbers change sign\n{large}")
    contest.entry("large", "task.py", large)
    needed = contest.report("--no-cache")["runs"]["executed"]
    contest.write("events/task/mistakes/zero.py", "# it always prints zero\nprint(0)")
    report = contest.report("--no-cache")
    assert report["results"][0]["hint"] == "large numbers change sign"
    assert report["runs"]["executed"] == needed + 1
    assert needed == 2 * 20  # the mistake that fits has run each case once
    contest.report()
    again = contest.report()
    assert again["runs"]["executed"] == 0
    assert again["results"][0]["hint"] == "large numbers change sign"
