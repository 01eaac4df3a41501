"""Reads the nickname, country and user group from above the code."""

import re
from collections.abc import Callable, Collection, Sequence

from msgspec import Struct

from grader.plugins.mail.body.shapes import LONGEST_LINE, Kind
from grader.plugins.mail.body.vocabulary import Vocabulary
from grader.plugins.mail.message.addresses import MAX_NAME
from grader.plugins.mail.message.contacts import has_contact

KEYS = ("name", "country", "group")

_MOST_LINES = 24
_LONGEST_NAME = 6  # words
_LABEL = re.compile(
    r"(?:(?P<name>(?:nick ?)?name|nick)|(?P<country>country)|(?P<group>(?:user ?)?group))"
    r"\s*:\s*(?P<value>[^=;{}]*)",
    re.IGNORECASE,
)
_GROUP = re.compile(r"(?i:\b(?:(?:user ?)?group|users|club|society|meetup)\b)|UG\b")
_NEVER_A_NAME = re.compile(
    r".=|[;{}]|<<|\w\(|\"\"\"|^(#|'|//|/\*|<#|@[\"']|=[a-z]|rem\s)", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"(?:[,:!?：，、。！？،؟]|\w{3}\.)$")
# A short remark or a gateway's banner has the shape of a nickname, so only its words can tell.
# A miss here costs a wrong nickname, and never a verdict.
_REMARK = re.compile(
    r"^(hi|hello|hallo|hej|hei|hola|olá|ciao|salut|bonjour|привет)( all| there| team)?\W*$"
    r"|\b(attach(ed|ment)|here|entry|script|solution|event|attempt|try|version|thanks?|please)\b"
    r"|\b(e[sx]t[eé]rn\w*|caution|confidential)\b|^\[.* .*\]$|^\*\*|^```|^\W+$(?<=[ -~])"
    r"|[^\s -~]{17}",  # a sentence in a script that has no spaces and no full stops
    re.IGNORECASE,
)


class Preamble(Struct, frozen=True):
    """What stands above the code. `remarks` are greetings, sentences and banners.

    `guessed` has the keys of the profile that only a line's place suggests.
    """

    profile: dict[str, str]
    guessed: frozenset[str]
    remarks: list[str]


class Preambles:
    def __init__(self, country: Callable[[str], str | None], groups: Collection[str]) -> None:
        self._country = country
        self._groups = {" ".join(group.casefold().split()) for group in groups}

    def marked(
        self, lines: Sequence[str], kinds: Sequence[Kind], vocabulary: Vocabulary
    ) -> list[Kind]:
        """The kinds, with the profile's lines as words however odd they look."""
        marked = list(kinds)
        top = [index for index, line in enumerate(lines) if line.strip()][:_MOST_LINES]
        keys = [self._given_away(lines[index].strip(), vocabulary) for index in top]
        for index, key, below in zip(top, keys, [*keys[1:], None], strict=False):
            nickname = below == "country" and not _NEVER_A_NAME.search(lines[index].strip())
            if key or nickname:
                marked[index] = Kind.WORDS
            elif kinds[index] is Kind.CODE:
                break
        return marked

    def _given_away(self, line: str, vocabulary: Vocabulary) -> str | None:
        """A line's key, unless it could be a statement: DO is a country's code, and a loop."""
        if _LABEL.match(line):
            return None if re.search(r": ?(str|int|list)$", line) else self._key_of(line)
        if vocabulary.starts_statement(line) and not self._is_listed_group(line):
            return None
        return self._key_of(line)

    def _is_listed_group(self, line: str) -> bool:
        return " ".join(line.casefold().split()) in self._groups

    def read(self, above: Sequence[str]) -> Preamble:
        """Read all that stands above the code."""
        lines = [line.strip() for line in above]
        filled = [place for place, line in enumerate(lines) if line]
        keys = {place: self._key_of(lines[place]) for place in filled[:_MOST_LINES]}
        places = {key: place for place, key in keys.items() if key}  # Chad, Norway: the last counts
        guesses = {}
        if (country := places.get("country")) is not None:
            higher = (place for place in keys if place < country and not has_contact(lines[place]))
            guesses["name"] = max(higher, default=-1)
            guesses["group"] = country + 1
        elif len(filled) == len(places) + 1:
            guesses["name"] = filled[0]
        guessed = {
            key: place
            for key, place in guesses.items()
            if key not in places and place in keys.keys() - places.values()
            if not _is_remark(lines[place])
        }
        places |= guessed
        profile = {key: _value(lines[places[key]]) for key in KEYS if key in places}
        remarks = [lines[place] for place in filled if place not in places.values()]
        return Preamble(profile, frozenset(guessed), remarks)

    def _key_of(self, line: str) -> str | None:
        """The key that a line gives away by itself, if any."""
        if len(line) > LONGEST_LINE:
            return None
        if self._is_listed_group(line):
            return "group"
        if label := _LABEL.fullmatch(line):
            return next(key for key in KEYS if label[key])
        if _NEVER_A_NAME.search(line):
            return None
        is_a_name = len(line) <= 3 and line.istitle() and line not in ("Usa", "Uk")  # Ben, or Benin
        if self._country(line) and not is_a_name:
            return "country"
        worded = not re.search(r"[$\"|\[]|\w\.(?!NET)\w\w", line) and not _SENTENCE_END.search(line)
        return "group" if worded and _GROUP.search(line) and not _REMARK.search(line) else None


def _value(line: str) -> str:
    label = _LABEL.fullmatch(line)
    return label["value"] if label else line


def _is_remark(line: str) -> bool:
    if len(line) > MAX_NAME or len(line.split()) > _LONGEST_NAME or has_contact(line):
        return True
    return bool(_SENTENCE_END.search(line) or _REMARK.search(line))
