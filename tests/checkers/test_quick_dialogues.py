"""A judge that has been lent an entry's pipes comes to the verdict that it would without them."""

import os

import pytest

from tests.kit import lacking

JUDGE = """
    import os, time
    from grader import WrongAnswer, hookimpl

    @hookimpl
    def grader_interact(dialogue):
        for number in range(3000):
            dialogue.send(number)
            reply = dialogue.receive()
            if reply == "hang":
                time.sleep(600)
            elif reply == "die":
                os._exit(3)
            elif reply == "more":
                dialogue.send("x" * 300_000)
                reply = dialogue.receive()
            if reply != str(number):
                raise WrongAnswer(f"expected {number}, got {reply}")
        dialogue.send("end")
        return dialogue.finish().split() == ["bye"]
    """
ENTRY = """
    import os, sys, time
    while (line := input()) != "end":
        if line == "2000":
            %s
        print(line, flush=True)
    print("bye")
    """
ON_THE_WAY = {
    "right": ("pass", "accepted", ""),
    "slow": ("time.sleep(0.3)", "accepted", ""),
    "blank": ("print('\\n \\n')", "accepted", ""),
    "colour": ("line = '\\x1b[1m2000\\x1b[0m\\r'", "accepted", ""),
    "halves": ("print(20, end='', flush=True); time.sleep(0.05); line = '00'", "accepted", ""),
    "long": ("print('more', flush=True); assert len(input()) == 300_000", "accepted", ""),
    "ahead": ("print(*range(2000, 3000), 'bye', sep='\\n'); sys.exit()", "accepted", ""),
    "wrong": ("line = 'é'", "wrong-answer", "expected 2000, got é"),
    "ends": ("sys.exit()", "wrong-answer", "it ended without answering 2000"),
    "crashes": ("1 / 0", "runtime-error", "ZeroDivisionError"),
    "silent": ("continue", "time-limit", "no answer came to 2000"),
    "spins": ("while time.process_time() < 20: pass", "time-limit", "of CPU"),
    "floods": ("print(' ' * (2 << 20), end='')", "output-limit", "printed over 1 MiB"),
    "hangs": ("line = 'hang'", "judge-error", "the judge took too long"),
    "kills": ("line = 'die'", "judge-error", "the judge died, with status 3"),
}


def test_whatever_happens_in_the_middle(contest):
    limits = {"time": 1, "output": 1, "judge": 3}
    contest.event("echo", [{"name": "only", "input": ""}], plugin=JUDGE, limits=limits)
    for name, (action, _, _) in ON_THE_WAY.items():
        contest.entry(name, "echo.py", ENTRY % action)
    cases = {who: each["cases"][0] for who, each in contest.results(status=1).items()}
    assert {who: cases[who]["verdict"] for who in cases} == {
        name: verdict for name, (_, verdict, _) in ON_THE_WAY.items()
    }
    for name, (_, _, phrase) in ON_THE_WAY.items():
        assert phrase in cases[name]["message"], name


def test_the_contestant_is_shown_the_end_of_the_dialogue(contest):
    contest.event("echo", [{"name": "only", "input": ""}], plugin=JUDGE)
    entry = contest.write("echo.py", ENTRY % "line = 'oops'")
    words = contest.grade("check", entry, status=1).stdout.split()
    assert (words.count("1999"), words.count("oops")) == (2, 2)


@pytest.mark.alone
def test_both_sides_of_a_quick_dialogue_share_a_core(contest):
    if len(os.sched_getaffinity(0)) < 2:
        lacking("a second core")
    contest.event("echo", [{"name": "only", "input": ""}], plugin=JUDGE)
    contest.entry("asks", "echo.py", ENTRY % "assert len(os.sched_getaffinity(0)) == 1")
    assert contest.verdicts() == {"asks": "accepted"}
