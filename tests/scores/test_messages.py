"""What a contestant is told of a partial score, and of a judge's bad one."""

from tests.scores.test_objectives import JUDGE

CASES = [{"name": f"case-{n}", "input": str(n), "expect": "0.5 wrong 1.5"} for n in range(3)]


def check(contest, cases):
    contest.event("task", cases, plugin=JUDGE, scoring="each")
    entry = contest.entry("one", "task.py", "print('0.5 wrong 1.5')")
    return contest.grade("check", entry, status=1).stdout


def test_a_partial_score_is_no_failure_and_has_no_caret(contest):
    shown = check(contest, CASES[:1])
    assert "Earned a partial score on 1 of 1 case:" in shown
    assert "^" not in shown
    assert "Failed 1 of 2 cases, and earned a partial score on 1:" in check(contest, CASES[:2])


def test_a_rejected_output_that_is_like_the_answer_has_no_caret(contest):
    assert "^" not in check(contest, CASES[1:2])


def test_a_score_above_one_is_named(contest):
    told = " ".join(check(contest, CASES[2:]).split())
    assert "the judge failed: it gave a score that is not from 0 to 1" in told
    assert contest.results(status=1)["one"]["cases"][0]["message"] == (
        "the judge failed: grader_judge returned 1.5, and a score must be from 0 to 1; "
        "for raw values, give the event an objective"
    )
