"""Passes over the numbers that are clearly within a tolerance, thousands at a time.

It only ever confirms. Whatever is near the tolerance's edge, or is written in an unusual way, is
left to the rule that decides.
"""

from collections.abc import Iterator, Sequence
from itertools import compress
from operator import ne, sub

import msgspec

_NUMERIC, _BETWEEN = b"0123456789+-.eE", b" \n"
_WITH_COMMAS = bytes.maketrans(_BETWEEN, b",,")
_OUTLINE = bytes.maketrans(b"123456789E", b"000000000e")
_ROUNDING, _UNDERFLOW = 1e-15, 1e-300  # each is several times what a double can lose
_BATCH = 1000


def surely_close(wanted: bytes, got: bytes, absolute: float, relative: float) -> bool:
    """Whether two texts are the same, but for numbers that are well within either tolerance."""
    if not (absolute or relative):
        return False
    rest = wanted.translate(None, _NUMERIC)
    if rest != got.translate(None, _NUMERIC):
        return False
    if rest.strip(_BETWEEN):
        left, right = (text.replace(b"\n", b" ").split(b" ") for text in (wanted, got))
        differ = list(map(ne, left, right, strict=False))
        wanted, got = (b" ".join(compress(words, differ)) for words in (left, right))
    answers, outputs = _numbers(wanted), _numbers(got)
    if not answers or len(answers) != len(outputs):
        return False
    largest = max(max(answers), -min(answers))
    near = absolute - _ROUNDING * (absolute + largest) - _UNDERFLOW
    if (
        max(map(abs, map(sub, answers, outputs, strict=False))) < near
    ):  # in half the time of what follows
        return True
    share = relative - _ROUNDING * (relative + 1)
    return all(
        -near < answer - output < near or abs(answer - output) + _UNDERFLOW < share * abs(answer)
        for answer, output in zip(answers, outputs, strict=True)
    )


def places_to_check(
    wanted: Sequence[bytes], got: Sequence[bytes], absolute: float, relative: float
) -> Iterator[int]:
    """Of the lines or words that both have, those that may differ by too much."""
    shorter = min(len(wanted), len(got))
    for start in range(0, shorter, _BATCH):
        end = min(start + _BATCH, shorter)
        left, right = b"\n".join(wanted[start:end]), b"\n".join(got[start:end])
        if left != right and not surely_close(left, right, absolute, relative):
            yield from range(start, end)


def _numbers(text: bytes) -> list[float]:
    """Nothing, unless each word is a number as JSON writes them, and of an ordinary length."""
    outline = text.translate(_OUTLINE, b"+-.")
    if outline.translate(None, b"0e" + _BETWEEN) or b"e0000" in outline or b"0" * 400 in outline:
        return []
    try:  # this reads them five times as fast as `float`
        return msgspec.json.decode(b"[%s]" % text.translate(_WITH_COMMAS), type=list[float])
    except msgspec.DecodeError:
        return []
