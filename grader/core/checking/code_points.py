"""Names the characters in which two texts differ, where a reader could not see it."""

import unicodedata

from grader.lookalikes import skeleton

_REACH = 8  # characters that one letter with its accents may take


def twin_characters(wanted: str, got: str, at: int) -> str:
    """What stands in each text at their first difference, if that looks the same. Else nothing."""
    start = max(0, at - 1)
    if wanted[start : at + 2].isascii() and got[start : at + 2].isascii():
        return ""
    import regex

    # An accent belongs to the letter before it.
    if not any(unicodedata.combining(each) for each in wanted[at : at + 1] + got[at : at + 1]):
        start = at
    left, right = (
        regex.match(r"(?s)(?:.\p{M}*)?", text[start : start + _REACH]) for text in (wanted, got)
    )
    assert left and right
    if left[0] and right[0] and skeleton(left[0]) == skeleton(right[0]):
        return f"{_named(right[0])} in place of {_named(left[0])}"
    if right[0] and not skeleton(right[0]):
        return f"an extra {_named(right[0])}"
    return f"no {_named(left[0])}" if left[0] and not skeleton(left[0]) else ""


def _named(letter: str) -> str:
    points = " ".join(f"U+{ord(each):04X}" for each in letter)
    name = unicodedata.name(letter[-1], "")
    return f"{points} {name}".strip()
