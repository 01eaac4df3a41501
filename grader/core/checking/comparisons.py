"""The built-in values of `compare:`."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from itertools import zip_longest
from string import digits

from grader.core.checking.code_points import twin_characters
from grader.core.checking.matching import numbers_match, words_match
from grader.errors import WrongAnswer
from grader.hookspecs import Comparison, hookimpl
from grader.model import Leniency
from grader.text import plural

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


def lines(text: str) -> list[str]:
    # A pattern would take several times as long, and hold Python's lock.
    text = text.replace("\r\r\n", "\r\n").replace("\r\n", "\n").replace("\r", "\n")
    return [line.rstrip(" \t") for line in text.rstrip(" \t\n").split("\n")]


def compare_lines(expected: str, output: str, leniency: Leniency = _STRICT) -> None:
    if expected != output:
        _compare(lines(expected), lines(output), "line", leniency)


def compare_tokens(expected: str, output: str, leniency: Leniency = _STRICT) -> None:
    if expected != output:
        _compare(WORD.findall(expected), WORD.findall(output), "word", leniency)


def compare_exact(expected: str, output: str, leniency: Leniency = _STRICT) -> None:
    if places := mismatch(expected, output, leniency):
        raise WrongAnswer(contrast(expected, output, places), kind=output)


def compare_last_number(expected: str, output: str, leniency: Leniency = _STRICT) -> None:
    wanted, got = last_number(expected), last_number(output)
    if wanted is None:
        raise ValueError("the expected answer holds no number")
    if got is None:
        instead = "no number" if output.strip() else "nothing"
        raise WrongAnswer(f"expected {wanted[0]}, got {instead}")
    if not numbers_match(_value(wanted[0]), _value(got[0]), leniency):
        raise WrongAnswer(f"expected {wanted[0]}, got {_excerpt(got[0], 0)}", kind=got[0])


def with_leniency(compare: Comparison, leniency: Leniency) -> Comparison:
    """Only a built-in comparison can be given any."""
    lenient: Callable[..., None] = compare
    return compare if leniency == _STRICT else partial(lenient, leniency=leniency)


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


def _value(number: str) -> Decimal:
    return Decimal(number.replace(",", "").replace("−", "-"))


def _compare(expected: Sequence[str], output: Sequence[str], unit: str, leniency: Leniency) -> None:
    if expected == output:
        return
    pairs = enumerate(zip(expected, output, strict=False))
    shorter = min(len(expected), len(output))
    place = next((place for place, pair in pairs if mismatch(*pair, leniency)), shorter)
    if place == len(expected) == len(output):
        return
    wanted = expected[place] if place < len(expected) else ""
    if not any(output):
        raise WrongAnswer(f"expected '{_excerpt(wanted, 0)}', got nothing")
    places = mismatch(wanted, output[place], leniency) if place < shorter else None
    if places is None:
        raise WrongAnswer(f"expected {plural(len(expected), unit)}, got {len(output)}")
    where = f"{unit} {place + 1}: " if len(expected) > 1 or len(output) > 1 else ""
    raise WrongAnswer(where + contrast(wanted, output[place], places))


def contrast(wanted: str, got: str, places: tuple[int, int]) -> str:
    left, right = places
    both = f"expected '{_excerpt(wanted, left)}', got '{_excerpt(got, right)}'"
    twins = twin_characters(wanted, got, left) if left == right else ""
    return f"{both} ({twins})" if twins else both


def first_difference(left: Sequence[object], right: Sequence[object]) -> int:
    pairs = enumerate(zip(left, right, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(left), len(right)))


def _excerpt(text: str, at: int) -> str:
    start = max(0, at - _EXCERPT // 2) if len(text) > _EXCERPT else 0
    end = start + _EXCERPT
    return ("..." if start else "") + text[start:end] + ("..." if end < len(text) else "")


def is_built_in(compare: Comparison) -> bool:
    return compare in grader_comparisons().values()


def takes_any_answer(compare: Comparison) -> bool:
    """Whether every text is a usable answer, so that none need be read to find out."""
    return compare in (compare_lines, compare_tokens, compare_exact)


@hookimpl
def grader_comparisons() -> dict[str, Comparison]:
    return {
        "lines": compare_lines,
        "tokens": compare_tokens,
        "exact": compare_exact,
        "last-number": compare_last_number,
    }
