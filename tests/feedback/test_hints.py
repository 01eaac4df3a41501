"""Which mistake fits an entry. Each letter is a case's wrong output, and a dot a right one."""

import pytest

from grader.feedback.hints import best_hint
from grader.model import Mistake


def signatures(outputs):
    return {f"case-{n}": letter for n, letter in enumerate(outputs) if letter != "."}


@pytest.mark.parametrize(
    ("entry", "mistakes", "hint"),
    [
        ("ab....", ["ab...."], "ab...."),
        ("a.....", ["a....."], ""),  # one case could be chance
        ("ax....", ["ab...."], ""),
        ("abxyz.", ["ab...."], "ab...."),  # that mistake, and another
        ("aaaaaa", ["aa...."], ""),  # one output throughout is a wider fault
        ("abc...", ["abcd.."], "abcd.."),
        ("abc...", ["abcde."], ""),  # under two thirds
        ("abcd..", ["ab....", "abcd.."], "abcd.."),
        ("abcd..", ["ab....", "..cd.."], ""),  # two fit equally well
        ("......", ["......"], ""),  # as for a mistake that only loops
        ("ab....", ["......"], ""),
        ("ab....", [], ""),
    ],
)
def test_the_hint_that_fits(entry, mistakes, hint):
    known = [Mistake(each, hint=each, signatures=signatures(each)) for each in mistakes]
    assert best_hint(signatures(entry), known) == hint
