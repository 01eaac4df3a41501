"""Tells which texts a reader would take for one another, after Unicode's TR39."""

import unicodedata
from functools import cache

from grader.text import normalized

# TR39's entries within ASCII, kept here so that plain text never waits for the whole table.
_ASCII_TWINS = str.maketrans(
    {"m": "rn", "I": "l", "1": "l", "|": "l", "0": "O", "`": "'", '"': "''"}
)
_LONG_DASH = "\u30fc"  # TR39 keeps it apart from the hyphen, with the em dash and its like
_DIRECTION_MARK = "\u200e"  # the library puts one on each side of a right-to-left letter


def skeleton(text: str) -> str:
    """A key that is equal for texts that look alike. It keeps letter case, and is not for show."""
    if not text.isascii():
        text = "".join(map(_shape, normalized("NFD", text)))
        text = normalized("NFD", text)  # accents that a blank had parted get in order
    return text.translate(_ASCII_TWINS)


@cache
def _shape(character: str) -> str:
    """What one character looks like, which may be several characters or none."""
    import regex

    if regex.match(r"\p{Default_Ignorable_Code_Point}", character):
        return ""
    if regex.match(r"[\p{Space_Separator}\N{BRAILLE PATTERN BLANK}]", character):
        return " "
    if regex.match(r"\p{Dash_Punctuation}", character):
        return "-"
    plain = unicodedata.normalize("NFKD", character)
    if plain.isascii():
        return plain
    # Each step can give the other more to do: a half-width kana is a kana, which is like a kanji.
    parts = unicodedata.normalize("NFKD", _prototype(character))
    return "".join(map(_prototype, parts)).replace(_LONG_DASH, "-")


def _prototype(character: str) -> str:
    """The text that stands for all of a character's twins."""
    twins = _twins().get(character, set())
    if character.isascii() or len(twins) != 1:
        return character
    # The data has no direction. A prototype is longer, or has more twins, than what it stands for.
    (twin,) = twins
    if len(twin) > 1 or len(_twins()[twin]) > 1:
        return twin
    return min(character, twin)


@cache
def _twins() -> dict[str, set[str]]:
    from confusable_homoglyphs.confusables import confusables_data  # it takes 50 ms

    return {
        text.strip(_DIRECTION_MARK): {twin["c"].strip(_DIRECTION_MARK) for twin in twins}
        for text, twins in confusables_data.items()
    }
