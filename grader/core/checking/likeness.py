"""Finds the kinds of slip that account for all the differences between two texts."""

from collections.abc import Sequence
from itertools import combinations

from grader.core.checking.differences import WORD
from grader.lookalikes import skeleton
from grader.model import MIB, Blob

CASE, SPACING, LOOK_ALIKE = "letter case", "spacing", "a look-alike character"
_SURPLUS = 64 << 10  # characters, which leaves room for a prompt before each of many lines


def may_be_near(output: str, answer: Blob | None) -> bool:
    """Whether it is short enough to examine. That is slow, and may be done for every case."""
    size = answer.size if answer else 0
    return size <= MIB and len(output) <= min(_SURPLUS + 4 * size, MIB)


def slips_between(expected: str, output: str) -> tuple[str, ...]:
    """The fewest kinds of slip that explain the difference, or none if it is a real one."""
    choices = (each for n in (1, 2, 3) for each in combinations((CASE, SPACING, LOOK_ALIKE), n))
    if not output.strip():
        return ()
    return next((slips for slips in choices if _are_alike(expected, output, slips)), ())


def listed(faults: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(faults[:-1]), faults[-1])))


def _are_alike(expected: str, output: str, slips: Sequence[str]) -> bool:
    if SPACING not in slips and expected.rstrip("\n") == output.rstrip("\n"):
        return False
    if LOOK_ALIKE in slips and expected.isascii() and output.isascii():
        return False
    texts = [expected, output]
    if CASE in slips:
        texts = [text.casefold() for text in texts]
    if LOOK_ALIKE in slips:
        texts = [skeleton(text) for text in texts]
    if SPACING not in slips:
        wanted, got = ([line.rstrip(" ") for line in t.rstrip("\n").split("\n")] for t in texts)
        return wanted == got
    wanted, got = map(WORD.findall, texts)
    # "1 23" for "12 3" is no matter of spacing.
    return wanted == got or (len(wanted) != len(got) and "".join(wanted) == "".join(got))
