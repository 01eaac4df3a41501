"""`tolerance` and `ignore-case`."""

from decimal import Decimal

import pytest

from grader.core.checking.lenient import with_leniency
from grader.errors import WrongAnswer
from grader.model import Leniency
from grader.plugins.comparisons.plugin import grader_comparisons

NANO = Leniency(Decimal("1e-9"), Decimal("1e-9"))
ABSOLUTE, RELATIVE = Leniency(absolute=Decimal("0.1")), Leniency(relative=Decimal("0.1"))


def accepts(compare, leniency, expected, output):
    try:
        with_leniency(grader_comparisons()[compare], leniency)(expected, output)
    except WrongAnswer:
        return False
    return True


@pytest.mark.parametrize(
    ("leniency", "expected", "output", "right"),
    [
        (NANO, "0.3", "0.300000001", True),
        (NANO, "0.3", "0.3000000010000000000000000000000000000001", False),
        (NANO, "0.3", "0.299999999", True),
        (NANO, "1e12", "1000000001000", True),
        (NANO, "1e12", "1000000001001", False),
        (NANO, "0", "-0.0", True),
        (NANO, "0.5", "+.5E0", True),
        (NANO, "1", "nan", False),
        (NANO, "1", "inf", False),
        (NANO, "1", "1e9999", False),
        (NANO, "1", "1e999999999999", False),
        (NANO, "10", "1_0", False),
        (ABSOLUTE, "1.0", "1.1", True),
        (ABSOLUTE, "100", "100.2", False),
        (RELATIVE, "100", "90", True),
        (RELATIVE, "90", "100", False),
        (RELATIVE, "0", "0.001", False),
    ],
)
@pytest.mark.parametrize("compare", ["lines", "tokens", "exact", "last-number"])
def test_the_edges_are_exact(compare, leniency, expected, output, right):
    assert accepts(compare, leniency, f"is {expected}\n", f"is {output}\n") is right


@pytest.mark.parametrize(
    ("compare", "leniency", "output", "right"),
    [
        ("lines", ABSOLUTE, "Größe 1.05 nan\n\n", True),
        ("lines", ABSOLUTE, "Größe  1 nan", False),
        ("lines", ABSOLUTE, "Größe 1 0", False),
        ("lines", ABSOLUTE, "Größe 1", False),
        ("lines", ABSOLUTE, "größe 1 nan", False),
        ("tokens", ABSOLUTE, "Größe\n1.05  nan", True),
        ("lines", Leniency(ignore_case=True), "GRÖSSE 1 NaN", True),
        ("lines", Leniency(ignore_case=True), "GRÖSSE 1.0 NaN", False),
    ],
)
def test_all_else_must_still_match(compare, leniency, output, right):
    assert accepts(compare, leniency, "Größe 1 nan", output) is right


def test_the_caret_marks_the_first_token_that_is_really_out(contest):
    contest.event("task", [{"name": "a", "expect": "YES 0.333333 0.666667 1"}])
    contest.write("events/task/event.yaml", "title: Task\ntolerance: 1e-6\nignore-case: true")
    contest.grade("check", contest.write("task.py", "print('yes', 1 / 3, 2 / 3, 1.0)"))
    said = contest.grade(
        "check", contest.write("task.py", "print('yes', 1 / 3, 0.67, 2)"), status=1
    )
    lines = said.stdout.splitlines()
    (row,) = [place for place, line in enumerate(lines) if "Your output" in line]
    assert lines[row + 1].index("^") == lines[row].index("0.67")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("tolerance: -1e-6", "tolerance must be a number from 0 up"),
        ("tolerance: nan", "tolerance must be a number from 0 up"),
        ("tolerance: 1,5", "tolerance must be a number from 0 up"),
        ("tolerance: {abs: 1}", "unknown key 'abs'"),
        ("scoring: some", "scoring must be all or each"),
    ],
)
def test_a_bad_setting_is_an_error_with_its_line(contest, setting, cause):
    contest.event("task", [{"name": "a", "expect": "1"}])
    contest.write("events/task/event.yaml", f"title: Task\n{setting}")
    assert f"event.yaml, line 2: {cause}" in contest.error()
