"""What DOMjudge adds to the format: a solution's tag, and a package with only an ini."""

import pytest

from tests.packages.kit import (
    CRASHES,
    RIGHT,
    WRONG,
    add_package,
    enter,
    rows,
    scores_by_event,
    texts,
    verified,
)


def tagged(results, source):
    return f"# @EXPECTED_RESULTS@: {results}\n{source}"


def test_a_tag_says_what_a_solution_may_get(contest, package):
    solutions = {
        "mixed/crashes.py": (tagged("WRONG-ANSWER, RUN-ERROR", CRASHES), True),
        "mixed/right.py": (tagged("correct,time_limit_exceeded", RIGHT), True),
        "mixed/wrong.py": (tagged("CORRECT, WRONG-ANSWER", WRONG), True),
        "mixed/quoted.py": (f'"""@EXPECTED_RESULTS@: WRONG-ANSWER"""\n{WRONG}', True),
        "mixed/not_slow.py": (tagged("CORRECT, TIMELIMIT", WRONG), False),
        "mixed/passes.py": (tagged("WRONG-ANSWER, RUN-ERROR", RIGHT), False),
        "rejected/broken.py": (tagged("COMPILER-ERROR", "def\n"), True),
        "rejected/silent.py": (tagged("NO-OUTPUT", ""), True),
        "wrong_answer/moved.py": (tagged("RUN-ERROR", CRASHES), True),
        "wrong_answer/either.py": (tagged("WRONG-ANSWER, RUN-ERROR", CRASHES), True),
        "wrong_answer/twice.py": (tagged("RUN-ERROR", tagged("RUN-ERROR", WRONG)), True),
        "wrong_answer/misspelt.py": (tagged("WRONG", WRONG), True),
    }
    for name, (source, _) in solutions.items():
        package.solution(name, source)
    package.solution("mixed/untagged.py", RIGHT)
    event = verified(contest, status=1)
    agrees = {name: row["agrees"] for name, row in rows(event).items()}
    assert agrees == {"accepted/right.py": True} | {n: each[1] for n, each in solutions.items()}
    assert rows(event)["mixed/crashes.py"]["expected"] == "wrong-answer or runtime-error"
    notes = "\n".join(texts(event, "note"))
    assert "moved.py is held to its @EXPECTED_RESULTS@" in notes
    assert "twice.py has @EXPECTED_RESULTS@ more than once" in notes
    assert "misspelt.py has the unknown result 'WRONG'" in notes
    assert "untagged.py was not run" in notes


def test_a_solution_that_is_tagged_wrong_is_no_reference(contest, package):
    package.solution("accepted/stray.py", tagged("WRONG-ANSWER", WRONG))
    enter(contest, right=RIGHT)
    assert contest.verdicts() == {"right": "accepted"}


def test_submissions_yaml_wins_over_a_tag(contest, package):
    package.solution("mixed/wrong.py", tagged("RUN-ERROR", WRONG))
    package.write("submissions/submissions.yaml", {"mixed/wrong.py": {"required": ["WA"]}})
    assert rows(verified(contest))["mixed/wrong.py"]["agrees"]


def with_only_an_ini(contest, name, more=""):
    package = add_package(contest, name)
    (package.folder / "problem.yaml").unlink()
    package.write("domjudge-problem.ini", f"name = 'Twice'\ntimelimit = 2\npoints = 3\n{more}")
    return package


def test_a_package_with_only_an_ini_is_read(contest):
    with_only_an_ini(contest, "plain")
    with_only_an_ini(contest, "checked").validator("sys.exit(42)")
    for event in ("plain", "checked"):
        enter(contest, event, right=RIGHT, wrong=WRONG)
    assert scores_by_event(contest) == {
        "plain": {"right": ("accepted", 3), "wrong": ("wrong-answer", 0)},
        "checked": {"right": ("accepted", 3), "wrong": ("accepted", 3)},
    }


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("domjudge-problem.ini", "special_run = talk\n", "unclear if the problem is interactive"),
        ("problem.yml", "name: Twice\n", "the format takes only the name problem.yaml"),
        ("event.yaml", "title: Twice\n", "has both domjudge-problem.ini and event.yaml"),
    ],
)
def test_what_an_ini_leaves_in_doubt_is_refused(contest, name, text, told):
    package = with_only_an_ini(contest, "double")
    package.validator("sys.exit(42)")
    package.write(name, text)
    assert told in contest.error()
