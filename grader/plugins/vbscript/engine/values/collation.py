"""The order of strings in the en-US locale, which is not that of their codes."""

import unicodedata

# Hyphens and apostrophes only break ties, so that "co-op" stays beside "coop".
_PASSED_OVER = "'-"
_SYMBOLS = ' \t\n\v\f\r!"#$%&()*,./:;?@[\\]^_`{|}~+<=>'

Key = tuple[list[int], str, list[bool]]


def fold(text: str) -> str:
    """In lower case, with every character in its place."""
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(each.lower()[0] for each in text)


def caseless_key(text: str) -> Key:
    """A key that orders text whatever its case.

    Symbols come before digits, and digits before letters. Accents only break ties.
    """
    spelt = unicodedata.normalize("NFD", fold(text))
    letters = "".join(each for each in spelt if each not in _PASSED_OVER)
    weights = [_weight(each) for each in letters if not unicodedata.combining(each)]
    return weights, letters, [each in _PASSED_OVER for each in spelt]


def sorting_key(text: str) -> tuple[Key, str]:
    """The same order, with a small letter before its capital."""
    return caseless_key(text), text.swapcase()


def _weight(character: str) -> int:
    place = _SYMBOLS.find(character)
    return place - len(_SYMBOLS) if place >= 0 else ord(character)
