"""`grader_judge`, in one contest with an event for each way to use it."""

import pytest

from tests.kit import Contest
from tests.pinned.matching import told

ANSWERS = """
    from grader import Case, WrongAnswer, hookimpl

    @hookimpl
    def grader_judge(case, output, rerun):
        word = output.strip()
        if word == "true":
            return True
        if word == "wrong":
            raise WrongAnswer("sample complaint")
        if word == "broken":
            raise KeyError("sample fault")
        if word == "arguments":
            members = case.name, case.input, case.expect, case.group, case.hidden
            raise WrongAnswer(f"{isinstance(case, Case)} {members} {output!r}")
        return None
"""
RERUNS = """
    from grader import WrongAnswer, hookimpl

    @hookimpl
    def grader_judge(rerun, output):
        try:
            outputs = [output] + [rerun() for _ in range(int(output.split()[0]))]
        except Exception:
            return True
        raise WrongAnswer(f"{len(set(outputs))} outputs for {outputs[-1].split()[1]}")
"""
UNTIL_IT_CRASHES = """
    from grader import hookimpl

    @hookimpl
    def grader_judge(output, rerun):
        while True:
            try:
                rerun()
            except Exception:
                return True
"""
KINDS = """
    from grader import WrongAnswer, hookimpl

    @hookimpl
    def grader_judge(output):
        raise WrongAnswer("it is no good", kind=output.split()[0])
"""
NEIGHBOURS = """
    from pathlib import Path
    from grader import WrongAnswer, hookimpl
    from .rules import WORD

    EARLY = Path(__file__).with_name("early.txt").read_text()

    @hookimpl
    def grader_judge():
        late = (Path(__file__).parent / "data" / "late.txt").read_text()
        raise WrongAnswer(f"{WORD} {EARLY} {late}")
"""
REMEMBERS = """
    from grader import WrongAnswer, hookimpl

    ROOTS = {}

    @hookimpl
    def grader_generate(rng):
        root = rng.randint(2, 10**6)
        ROOTS[str(root * root)] = root
        return str(root * root)

    @hookimpl
    def grader_judge(case, output):
        if int(output) != ROOTS[case.input]:
            raise WrongAnswer("not the root")
        return True
"""
RANDOM = "import os; print({}, os.urandom(8).hex())"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    contest = Contest(tmp_path_factory.mktemp("judges"))
    case = {"name": "only", "group": "all", "input": "in", "expect": "out", "hidden": True}
    contest.event("answers", [case], plugin=ANSWERS, points={"all": 1})
    for word in ("true", "wrong", "broken", "arguments", "out", "other"):
        contest.entry(word, "answers.py", f"print({word!r})")

    contest.event("bare", [{"name": "plain", "input": "in"}], plugin=ANSWERS)
    contest.entry("bare", "bare.py", "print('arguments')")

    contest.event("reruns", [{"name": "only", "input": "in"}], plugin=RERUNS)
    contest.entry("steady", "reruns.py", "print(2, input())")
    contest.entry("varied", "reruns.py", RANDOM.format("2, input()"))

    # Half of the runs crash, so some case's first run all but surely passes and is rerun.
    cases = [{"name": f"case-{n}", "input": str(n)} for n in range(30)]
    contest.event("coin", cases, plugin=UNTIL_IT_CRASHES)
    contest.entry("coin", "coin.py", "import os; raise SystemExit(os.urandom(1)[0] % 2)")

    contest.event("kinds", cases[:3], plugin=KINDS)
    contest.write("events/kinds/mistakes/known.py", "# sample hint\n" + RANDOM.format("'first'"))
    contest.entry("same-kind", "kinds.py", RANDOM.format("'first'"))
    contest.entry("other-kind", "kinds.py", RANDOM.format("'second'"))

    for name in ("left", "right"):
        contest.event(name, cases[:1], plugin=NEIGHBOURS)
        contest.write(f"events/{name}/rules.py", f"WORD = {name!r}")
        contest.write(f"events/{name}/early.txt", f"early-{name}")
        contest.write(f"events/{name}/data/late.txt", f"late-{name}")
        contest.entry(name, f"{name}.py", "print(1)")

    contest.event("roots", generate=[{"count": 25}], plugin=REMEMBERS)
    contest.entry("root", "roots.py", "import math; print(math.isqrt(int(input())))")
    contest.entry("no-root", "roots.py", "print(1)")
    return contest.results("--jobs", 2, status=1)


def test_true_accepts_whatever_is_expected(results):
    assert told(results["true"]) == ("accepted", "")


def test_wrong_answer_rejects_with_its_message(results):
    assert told(results["wrong"]) == ("wrong-answer", "sample complaint")


def test_none_leaves_it_to_compare(results):
    assert results["out"]["verdict"] == "accepted"
    assert results["other"]["verdict"] == "wrong-answer"


def test_any_other_exception_is_a_judge_error(results):
    verdict, message = told(results["broken"])
    assert verdict == "judge-error"
    assert "sample fault" in message


def test_the_case_and_the_output(results):
    assert told(results["arguments"])[1] == r"True ('only', 'in', 'out', 'all', True) 'arguments\n'"
    assert told(results["bare"])[1] == r"True ('plain', 'in', None, '', False) 'arguments\n'"


def test_rerun_runs_the_same_case_afresh(results):
    assert told(results["steady"]) == ("wrong-answer", "1 outputs for in")
    assert told(results["varied"]) == ("wrong-answer", "3 outputs for in")


def test_except_exception_does_not_hide_a_crash_in_a_rerun(results):
    assert {case["verdict"] for case in results["coin"]["cases"]} == {"runtime-error"}


def test_hints_go_by_kind(results):
    assert told(results["same-kind"]) == ("wrong-answer", "it is no good")
    assert results["same-kind"]["hint"] == "sample hint"
    assert results["other-kind"]["hint"] is None


@pytest.mark.parametrize("name", ["left", "right"])
def test_a_plugin_has_its_own_neighbours_and_data(results, name):
    assert told(results[name]) == ("wrong-answer", f"{name} early-{name} late-{name}")


def test_a_judge_sees_what_the_generator_kept_in_the_module(results):
    assert [case["verdict"] for case in results["root"]["cases"]] == ["accepted"] * 25
    assert told(results["no-root"]) == ("wrong-answer", "not the root")
