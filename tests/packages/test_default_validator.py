"""The default validator, by the format's own words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.plugins.kattis.checkers.default import first_fault
from grader.plugins.kattis.flags import TokenFlags
from tests.packages.kit import enter


def fault(answer, output, flags=""):
    return first_fault(answer, output, TokenFlags.parse(flags.split()))


@pytest.mark.parametrize(
    ("answer", "output", "flags", "right"),
    [
        (b"a b\n", b"\n A\t\r\n\x0b\x0cB", "", True),
        (b"", b" \n", "", True),
        (b"a b", b"a", "", False),
        (b"a", b"a b", "", False),
        (b"a b", b"a\x1cb", "", False),
        (b"a b", "a\xa0b".encode(), "", False),
        ("é".encode(), "É".encode(), "", False),
        (b"a", b"a\0", "", False),
        (b"a", b"\x1b[0ma", "", False),
        (b"1.0", b"1.00", "", False),
        (b"a", b"A", "case_sensitive", False),
        (b"a b\n", b"A b\n", "space_change_sensitive", True),
        (b"a b\n", b"a b", "space_change_sensitive", False),
        (b"a b\n", b"a\tb\n", "space_change_sensitive", False),
        (b"a b\n", b" a b\n", "space_change_sensitive", False),
        (b"0.0314", b"3.14000000E-2", "float_tolerance 0", True),
        (b"100", b"+100.9", "float_relative_tolerance 0.01", True),
        (b"100", b"100.9", "float_absolute_tolerance 0.01", False),
        (b"0", b".005", "float_absolute_tolerance 0.01", True),
        (b"0", b".005", "float_relative_tolerance 0.01", False),
        (b"0 100", b"-.005 99.5", "float_tolerance 1e-2", True),
        (b"1", b"2.", "float_absolute_tolerance 1", True),
        (b"1", b"nan", "float_tolerance 1", False),
        (b"1", b"1e999", "float_tolerance 1", False),
        (b"1e999", b"5", "float_tolerance 1", False),
        (b"10", b"1_0", "float_tolerance 1", False),
        (b"16", b"0x10", "float_tolerance 1", False),
        (b"inf x", b"INF X", "float_tolerance 1", True),
        (b"1e1", b"1E1", "float_tolerance 0 case_sensitive", True),
        (b"1.0  2", b"1.05  2", "float_tolerance 0.1 space_change_sensitive", True),
    ],
)
def test_its_verdicts(answer, output, flags, right):
    assert (fault(answer, output, flags) == "") == right


def test_its_messages_say_where():
    assert fault(b"1\n2 Yes\n", b"1\n\n2 No\n") == "line 3: expected 'Yes', got 'No'"
    assert fault(b"1 2", b"") == "expected 2 words, got nothing"
    spaced = fault(b"1\n2\n", b"1\n2 \n", "space_change_sensitive")
    assert spaced == r"line 2: expected the white space '\n', got ' \n'"


_TEXTS = st.text("aA1. \n", max_size=6).map(str.encode)


@given(_TEXTS, _TEXTS)
def test_with_both_switches_only_the_same_bytes_are_right(answer, output):
    right = not fault(answer, output, "case_sensitive space_change_sensitive")
    assert right == (answer == output)


def test_flags_come_from_the_problem_and_then_from_the_nearest_group(contest, empty):
    empty.settings(validator_flags="case_sensitive")
    empty.write("data/testdata.yaml", {"on_reject": "continue"})
    empty.write("data/secret/testdata.yaml", {"output_validator_flags": "float_tolerance 0.1"})
    empty.write("data/secret/tight/testdata.yaml", {"output_validator_flags": ""})
    for group in ("loose/inner", "tight"):
        empty.case(f"secret/{group}/1", 1, "x 2\n")
    enter(contest, near="print('x 2.05')", loud="print('X 2')")
    verdicts = {
        who: [c["verdict"] for c in each["cases"]] for who, each in contest.results().items()
    }
    assert verdicts == {"near": ["accepted", "wrong-answer"], "loud": ["wrong-answer"] * 2}


def test_a_near_miss_is_named(contest, package):
    contest.write("double.py", "print(2 * int(input('Number: ')))")
    assert "right but for the prompt" in contest.grade("check", "double.py", status=1).stdout
