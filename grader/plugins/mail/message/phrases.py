"""Finds the names of events, divisions and languages among a subject's words."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from grader.model import Event
from grader.plugins.mail.message.languages import Language
from grader.text import normalized

_WORD = re.compile(r"[^\W\d_]+(?:\+\+|#(?!\s*\d))?|\d+")  # C++ and C# are not C
_CLAUSE_END = re.compile(r"[:,;!?()\[\]|/–—]|\s-+\s")
_LONGEST_PHRASE = 10
_LEADS_TO_A_NAME = ("in", "with", "using", "my", "language", "or", "and", "event")
_BEFORE_AN_EVENT = ("my", "for", "the", "is", "s", "event")  # "s" is the end of "here's"
_AFTER_AN_EVENT = ("entry", "event", "solution", "script", "program", "code")


class Phrase(Struct, frozen=True):
    """A name that a subject holds.

    It is `passing` if it follows a word that means nothing here, as in "second go".
    """

    kind: str
    name: str
    passing: bool = False


class Phrasebook:
    """Knows the names that a subject may hold.

    A language that is not established has the kind `newcomer`.
    """

    def __init__(self, events: Mapping[str, Event], languages: Mapping[str, Language]) -> None:
        divisions = [event.division.casefold() for event in events.values() if event.division]
        singulars = [division.removesuffix("s") for division in divisions]
        phrases = [(singular, "division", singular) for singular in singulars]
        phrases += _names(languages, established=False)
        phrases += [(event.title, "title", event.name) for event in events.values()]
        phrases += [(f"{singular}s", "division", f"{singular}s") for singular in singulars]
        phrases += [(division, "division", division) for division in divisions]
        phrases += _names(languages, established=True)
        phrases += [(name, "event", name) for name in events]
        # Of two phrases that are spelt alike, the later wins.
        self._meanings = {"".join(words_of(text)): (kind, name) for text, kind, name in phrases}
        known = sorted({*self._meanings, "event"} - {""}, key=lambda word: (-len(word), word))
        self._known = re.compile("|".join(map(re.escape, known)))

    def find(self, text: str) -> list[Phrase]:
        words: list[str] = []
        openings = set()
        for clause in _CLAUSE_END.split(normalized("NFKC", text)):
            openings.add(len(words))
            words += [piece for word in words_of(clause) for piece in self._pieces(word)]
        found = []
        for start, end, kind, name in self._phrases(words):
            led = start in openings or words[start - 1] in _LEADS_TO_A_NAME
            found.append(Phrase(kind, name, passing=not (led or words[start - 1].isdecimal())))
            openings.add(end)
        return found

    def find_in_prose(self, line: str) -> Iterator[Phrase]:
        """The names in a line of a message.

        An event's name may be an everyday word, so it is `passing` unless it is the whole line or
        has a neighbour as in "my maze" or "maze entry".
        """
        words = words_of(line)
        for start, end, kind, name in self._phrases(words):
            led = start > 0 and words[start - 1] in _BEFORE_AN_EVENT
            followed = end < len(words) and words[end] in _AFTER_AN_EVENT
            yield Phrase(kind, name, passing=not (led or followed or end - start == len(words)))

    def _pieces(self, word: str) -> list[str]:
        """Part words that were run together, as in AdvancedPerl."""
        pieces = self._known.findall(word)
        return pieces if "".join(pieces) == word else [word]

    def _phrases(self, words: Sequence[str]) -> Iterator[tuple[int, int, str, str]]:
        """The known phrases among the words, each with its start, end, kind and name."""
        start = 0
        while start < len(words):
            for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
                phrase = "".join(words[start:end])
                if phrase in self._meanings:
                    yield start, end, *self._meanings[phrase]
                    break
                if number := re.fullmatch(r"event(?:no|number)?(\d+)", phrase):
                    if words[end - 2].isdecimal():
                        continue  # "Event 9 (2)" is not event 92
                    yield start, end, "number", str(int(number[1]))
                    break
            start = end


def words_of(text: str) -> list[str]:
    return _WORD.findall(normalized("NFKC", text).casefold())


def _names(languages: Mapping[str, Language], *, established: bool) -> list[tuple[str, str, str]]:
    return [
        (text, "language" if established else "newcomer", name)
        for name, language in languages.items()
        if language.established == established
        for text in (name, *language.aliases)
    ]
