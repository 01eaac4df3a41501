"""Tells which nicknames would pass for the jury, or for somebody else."""

import re
from collections.abc import Iterable
from functools import cache

from grader.grading import fold
from grader.lookalikes import skeleton

_OFFICIAL = (
    *("jury", "judge", "judges", "admin", "admins", "administrator", "moderator", "official"),
    *("organiser", "organisers", "organizer", "organizers", "staff"),
)
_BEFORE = ("", "the", "contest", "games", "head", "chief", "real", "site", "team")
_AFTER = ("", "team", "member", "chair", "account")


def passes_for_the_jury(nickname: str) -> bool:
    """Whether it is, or has in it, a word such as jury."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", nickname))
    parts = (nickname, *words, *(word.rstrip("0123456789") for word in words))
    return any(not _official_looks().isdisjoint(_looks(part)) for part in parts)


def passes_for(nickname: str, names: Iterable[str]) -> bool:
    looks = _looks(nickname)
    return any(not looks.isdisjoint(_looks(name)) for name in names)


@cache
def _official_looks() -> frozenset[str]:
    titles = (before + word + after for before in _BEFORE for word in _OFFICIAL for after in _AFTER)
    return frozenset().union(*map(_looks, titles))


def _looks(name: str) -> set[str]:
    """A letter may look like one thing as a capital and like another when small, as I does."""
    spellings = (fold(name), fold(skeleton(name)), fold(skeleton(name.upper())))
    shapes = (skeleton(skeleton(each).casefold()) for each in spellings)
    return {re.sub(r"[\W_]", "", shape) or shape for shape in shapes}
