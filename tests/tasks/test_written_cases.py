"""Written cases that the reference answers, and inputs that are checked by their group."""

import zipfile

from tests.kit import Contest

RIGHT = "print(2 * int(input()))"
CASES = [
    {"name": "open", "input": 21},
    {"name": "given", "input": 1, "expect": 2},
    {"name": "secret", "input": 4242, "hidden": True},
]


def test_the_reference_answers_a_case_with_no_expect(contest, tmp_path_factory):
    contest.event("double", CASES, reference=RIGHT)
    contest.entry("right", "double.py", RIGHT)
    contest.entry("wrong", "double.py", "print(2 * (int(input()) % 100))")
    assert contest.verdicts() == {"right": "accepted", "wrong": "wrong-answer"}
    assert "21\n  Output\n    42\n" in contest.grade("show", "double").stdout
    contest.grade("verify")
    contest.grade("events/", "--format", "site", "--output", "site")
    pages = "".join(path.read_text() for path in contest.root.glob("site/**/*.html"))
    assert ">42" in pages and "8484" not in pages

    contest.grade("pack", "pack.zip")
    pack = Contest(tmp_path_factory.mktemp("pack"))
    with zipfile.ZipFile(contest.root / "pack.zip") as zipped:
        zipped.extractall(pack.root)
    pack.write("double.py", "print(2)")
    assert "42" in pack.grade("check", "double.py", status=1).stdout

    contest.write("events/double/reference.py", "print(2 * (int(input()) % 100))")
    assert contest.verdicts() == {"right": "wrong-answer", "wrong": "accepted"}


def test_a_reference_that_fails_leaves_the_case_undecided(contest):
    contest.event("double", CASES, reference="n = int(input())\nassert n != 21\nprint(2 * n)")
    contest.entry("right", "double.py", RIGHT)
    assert contest.verdicts(status=None) == {"right": "judge-error"}
    assert "reference.py gave no answer" in contest.grade("show", "double").stderr
    assert "reference.py gave no answer" in contest.error("pack", "pack.zip")
    contest.grade("verify", status=1)


def test_a_wrong_references_answers_are_not_packed(contest):
    contest.event("double", CASES, reference="print(3 * int(input()))")
    assert "reference.py fails the case given" in contest.error("pack", "pack.zip")


def test_with_no_reference_the_case_needs_its_own(contest):
    contest.event("double", CASES)
    assert "the case open needs expect or expect-files, or a reference" in contest.error()


def test_an_events_own_judge_is_given_no_answer(contest):
    judge = """
        from grader import hookimpl
        @hookimpl
        def grader_judge(case):
            return case.expect is None
    """
    contest.event("double", CASES[:1], reference=RIGHT, plugin=judge)
    contest.entry("any", "double.py", "")
    assert contest.verdicts() == {"any": "accepted"}


BY_GROUP = """
    from grader import hookimpl
    @hookimpl
    def grader_validate(text, group):
        if int(text) > {"small": 10, "large": 1000}[group]:
            raise ValueError(f"too large for {group}")
    @hookimpl
    def grader_generate():
        return "50"
    @hookimpl
    def grader_judge():
        return None
"""


def test_an_input_is_validated_for_its_group(contest):
    def event(written, generated):
        cases = [{"name": g, "group": g, "input": n, "expect": 2 * n} for g, n in written.items()]
        generate = [{"group": generated, "count": 1}]
        contest.event("double", cases, generate, RIGHT, BY_GROUP, points={"small": 1, "large": 1})

    contest.entry("right", "double.py", RIGHT)
    event({"small": 5, "large": 50}, "large")
    assert contest.verdicts() == {"right": "accepted"}
    event({"small": 50, "large": 50}, "large")
    assert "the case small has an illegal input: too large for small" in contest.error()
    event({"small": 5, "large": 50}, "small")
    assert "made an illegal input: too large for small" in contest.error()
