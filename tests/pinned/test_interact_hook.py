"""`grader_interact` and `Dialogue`."""

import json

import pytest

from tests.kit import Contest
from tests.pinned.matching import assert_holds, told

TALK = """
    from grader import Case, Dialogue, WrongAnswer, hookimpl

    @hookimpl
    def grader_interact(case: Case, dialogue: Dialogue):
        dialogue.send("ping")
        try:
            reply = dialogue.receive()
        except Exception:
            return True
        if reply == "broken":
            raise KeyError("sample fault")
        if reply == "finish":
            dialogue.send("last")
            raise WrongAnswer(f"the rest is {dialogue.finish()!r}")
        if reply != case.input:
            raise WrongAnswer(f"{case.name} heard {reply!r}", kind="misheard")
        return True
"""
MIXED = """
    from grader import hookimpl

    @hookimpl
    def grader_interact(case, dialogue):
        if case.name != "talk":
            return None
        dialogue.send("21")
        assert dialogue.receive() == "42"
        return True
"""
ENTRIES = {
    "right": "assert input() == 'ping'; print('pong', flush=True)",
    "blank-lines": "input(); print('\\n\\npong', flush=True)",
    "waits": "import sys; input(); print('pong', flush=True); assert sys.stdin.read() == ''",
    "echo": "print(input(), flush=True)",
    "broken": "input(); print('broken', flush=True)",
    "finish": "import sys; input(); print('finish', flush=True); print(sys.stdin.read() + 'end')",
    "crash": "input(); 1 / 0",
    "silent": "input()",
}


@pytest.fixture(scope="module")
def talks(tmp_path_factory):
    contest = Contest(tmp_path_factory.mktemp("talks"))
    contest.event("talk", [{"name": "only", "input": "pong"}], plugin=TALK)
    for who, source in ENTRIES.items():
        contest.entry(who, "talk.py", source)
    cases = [{"name": "talk", "input": "unsent"}, {"name": "batch", "input": "4", "expect": "8"}]
    contest.event("mixed", cases, plugin=MIXED)
    contest.entry("doubles", "mixed.py", "print(2 * int(input()), flush=True)")
    contest.entry("constant", "mixed.py", "input(); print(42, flush=True)")
    return contest


@pytest.fixture(scope="module")
def results(talks):
    return talks.results(status=1)


@pytest.mark.parametrize(
    ("who", "verdict"),
    [
        ("right", "accepted"),
        ("blank-lines", "accepted"),
        ("waits", "accepted"),
        ("broken", "judge-error"),
    ],
)
def test_send_and_receive(results, who, verdict):
    assert results[who]["verdict"] == verdict


def test_wrong_answer_rejects_with_its_message(results):
    assert told(results["echo"]) == ("wrong-answer", "only heard 'ping'")


def test_finish_closes_stdin_and_returns_the_rest(results):
    assert told(results["finish"]) == ("wrong-answer", r"the rest is 'last\nend\n'")


def test_except_exception_does_not_hide_the_end_of_an_entry(results):
    assert results["crash"]["verdict"] == "runtime-error"
    assert results["silent"]["verdict"] == "wrong-answer"


def test_none_makes_it_an_ordinary_case(results):
    assert [case["verdict"] for case in results["doubles"]["cases"]] == ["accepted"] * 2
    assert [case["verdict"] for case in results["constant"]["cases"]] == [
        "accepted",
        "wrong-answer",
    ]


def test_check_gives_the_transcript(talks):
    done = talks.grade("check", "submissions/echo/talk.py", "--format", "json", status=1)
    run = {
        "message": "only heard 'ping'",
        "input": "pong",
        "expected": None,
        "transcript": [["judge", "ping"], ["entry", "ping"]],
    }
    assert_holds(json.loads(done.stdout), {"failures": [run], "smallest": None})
