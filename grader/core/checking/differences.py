"""Finds where two texts differ, and says so in a line."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from string import digits

from grader.core.checking.code_points import twin_characters
from grader.core.checking.matching import words_match
from grader.model import Leniency

WORD = re.compile(r"[^ \t\n\r\f\v]+")
# A dash between words is no minus sign, and a comma between groups of three is no separator.
# An entry writes this text, so every pattern here must take linear time.
NUMBER = re.compile(
    r"(?:(?<![\w-])[-−])?(?:(?<!\d,)\d{1,3}(?:,\d{3}){1,20}+(?!\d)|\d++|(?<![\w.])(?=\.\d))"
    r"(?:\.\d++)?(?:[eE][-+]?\d{1,4}\b)?",
    re.ASCII,
)
_PIECE = re.compile(rf"{WORD.pattern}|[ \t\n\r\f\v]+")
# Matched backwards. No number has this many signs and separators, however many digits it has.
_TAIL = re.compile(r"\d*+(?:\D\d*+){0,100}+", re.ASCII)
_EXCERPT = 30
_STRICT = Leniency()


def mismatch(wanted: str, got: str, leniency: Leniency) -> tuple[int, int] | None:
    """An offset into each text, where they first differ by more than is allowed."""
    if wanted == got:
        return None
    if leniency == _STRICT:
        return (at := first_difference(wanted, got)), at
    for left, right in zip_longest(_PIECE.finditer(wanted), _PIECE.finditer(got)):
        if left is None or right is None:
            return left.start() if left else len(wanted), right.start() if right else len(got)
        if not words_match(left[0], right[0], leniency):
            # Digits that differ within the tolerance are no fault, so a number is out as a whole.
            folded = (
                each[0].lower() if leniency.ignore_case else each[0] for each in (left, right)
            )
            whole = leniency.tolerates and NUMBER.match(left[0])
            at = 0 if whole else first_difference(*folded)
            return left.start() + at, right.start() + at
    return None


def last_number(text: str) -> re.Match[str] | None:
    end = max(map(text.rfind, digits)) + 1  # an output may be huge, and only its last word matters
    start = max(text.rfind(space, 0, end) for space in " \n") + 1
    if tail := _TAIL.match(text[start:end][::-1]):  # or one word could hold millions of numbers
        start = end - tail.end()
    numbers = list(NUMBER.finditer(text, start, end + 1))
    return numbers[-1] if numbers else None


def contrast(wanted: str, got: str, places: tuple[int, int]) -> str:
    left, right = places
    both = f"expected '{excerpt(wanted, left)}', got '{excerpt(got, right)}'"
    twins = twin_characters(wanted, got, left) if left == right else ""
    return f"{both} ({twins})" if twins else both


def first_difference(left: Sequence[object], right: Sequence[object]) -> int:
    pairs = enumerate(zip(left, right, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(left), len(right)))


def excerpt(text: str, at: int) -> str:
    start = max(0, at - _EXCERPT // 2) if len(text) > _EXCERPT else 0
    end = start + _EXCERPT
    return ("..." if start else "") + text[start:end] + ("..." if end < len(text) else "")
