"""Sorts a mail's lines into code, words and doubtful ones: by shape, and then by neighbours."""

import re
from collections import Counter
from collections.abc import Sequence

from grader.plugins.mail.body.literals import literal_lines
from grader.plugins.mail.body.shapes import (
    LONGEST_LINE,
    PRINTS,
    SENTENCE,
    STRING,
    Kind,
    has_signs,
    kind_of,
    leading_words,
    places_of,
    without_comment,
)
from grader.plugins.mail.body.vocabulary import Vocabulary

_GOES_ON = re.compile(r"(?:[\\`|,+(\[]| _|&&)$")
_NAME = re.compile(r"\b[A-Za-z_]\w*")
_FIRM = re.compile(r"^(?![A-Z][a-z]+ \w+[;,]).*[;{}]$|\.\w+\(")
_ENDS_IN_A_LINK = re.compile(r"https?://\S+$")
_HAS_ARGUMENTS = re.compile(r"[a-z]\w* (?:<\w+\.h>|\"|.*[+*%\\])")
_BLOCK_END = re.compile(r"end(if|for|while|sub|function)", re.IGNORECASE)
_MOST_BRACKETED = 30  # lines


def kinds_of(lines: Sequence[str], vocabulary: Vocabulary) -> list[Kind]:
    sorter = _Sorter(lines, vocabulary)
    sorter.join_continued_lines()
    if vocabulary.language.name == "haskell":
        sorter.join_indented_lines(lines)
    sorter.doubt_strays()
    sorter.keep_slips()
    sorter.drop_closing_sentences()
    return sorter.kinds


class _Sorter:
    def __init__(self, lines: Sequence[str], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._texts = [_ends_of(line.strip()) for line in lines]
        self._bare = [without_comment(STRING.sub("''", each), vocabulary) for each in self._texts]
        self._literal = literal_lines(lines, vocabulary.language.name)
        self.kinds = [kind_of(text, vocabulary) for text in self._texts]
        for index in self._literal:
            self.kinds[index] = Kind.CODE if self._texts[index] else Kind.BLANK

    def join_continued_lines(self) -> None:
        """A line goes with the one above, where that is an unfinished statement or sentence."""
        for index, text in enumerate(self._texts):
            if not text or index in self._literal:
                continue
            above = self._kind_at(index - 1)
            if above is Kind.CODE and index - 1 not in self._literal:
                if _GOES_ON.search(self._bare[index - 1]):
                    self.kinds[index] = Kind.CODE
            elif above is Kind.WORDS and self.kinds[index] is Kind.CODE:
                wrapped = leading_words(self._texts[index - 1]) >= SENTENCE
                if wrapped and not has_signs(text, self._vocabulary):
                    self.kinds[index] = Kind.DOUBT
                elif _ENDS_IN_A_LINK.search(self._texts[index - 1]) and not re.search("[ (]", text):
                    self.kinds[index] = Kind.WORDS
            if self.kinds[index] is Kind.CODE:
                for within in self._bracketed(index):
                    self.kinds[within] = Kind.CODE

    def join_indented_lines(self, lines: Sequence[str]) -> None:
        """Where calls need no brackets and blocks no end, only its indent tells code from words."""
        in_code = False
        for index in (place for place, text in enumerate(self._texts) if text):
            if in_code and lines[index][0].isspace():
                self.kinds[index] = Kind.CODE
            elif not self._texts[index].startswith(self._vocabulary.language.comment):
                in_code = self.kinds[index] is Kind.CODE

    def doubt_strays(self) -> None:
        """Mark stray lines of code as doubtful.

        A stray, like `ref=12` in a footer, lies among words, and shares no name with the code.
        """
        uses = self._uses()
        code = places_of(self.kinds, Kind.CODE)
        for index in code if len(code) > 1 else ():
            beside = {self._next_kind(index, -1), self._next_kind(index, +1)}
            text = self._texts[index]
            own = self._vocabulary.starts_statement(text) or self._vocabulary.is_own_line(text)
            firm = own or _FIRM.search(text)
            shared = any(uses[name] > 1 for name in _NAME.findall(text))
            among_words = Kind.WORDS in beside and Kind.CODE not in beside
            if among_words and not (firm or shared or index in self._literal):
                self.kinds[index] = Kind.DOUBT

    def keep_slips(self) -> None:
        """A mistyped statement that touches the code, such as `pritn total`, must stay and fail."""
        uses = self._uses()
        for index in places_of(self.kinds, Kind.WORDS):
            words = _NAME.findall(self._texts[index])
            if not 0 < len(words) < SENTENCE:
                continue
            named = words[-1].islower() and words[-1] in uses
            first = words[0]
            keyword = self._vocabulary.starts_statement(first.lower()) or _BLOCK_END.match(first)
            below = self._kind_at(index - 1) is Kind.CODE and (named or (keyword and not words[1:]))
            above = self._kind_at(index + 1) is Kind.CODE and named and len(words) == 2
            touches = Kind.CODE in (self._kind_at(index - 1), self._kind_at(index + 1))
            if below or above or (touches and _HAS_ARGUMENTS.match(self._texts[index])):
                self.kinds[index] = Kind.DOUBT

    def drop_closing_sentences(self) -> None:
        """Below the code, "let me know if it works" is no statement, though it starts as one."""
        last_code = max(places_of(self.kinds, Kind.CODE), default=len(self.kinds))
        for index in range(last_code + 2, len(self.kinds)):
            text = self._texts[index]
            plain = leading_words(text) == len(text.split()) >= SENTENCE and not PRINTS.match(text)
            if plain and self._kind_at(index - 1) is Kind.BLANK:
                self.kinds[index] = Kind.WORDS

    def _bracketed(self, start: int) -> range:
        """The lines down to the one that closes this line's brackets, if its paragraph has one."""
        depth = 0
        for index in range(start, min(len(self._bare), start + _MOST_BRACKETED)):
            depth += self._bare[index].count("(") - self._bare[index].count(")")
            if not self._bare[index]:
                break
            if depth <= 0:
                return range(start, index + 1)
        return range(0)

    def _uses(self) -> Counter[str]:
        """For each name, the number of lines of code that have it."""
        code = (self._texts[index] for index in places_of(self.kinds, Kind.CODE))
        return Counter(name for text in code for name in set(_NAME.findall(text)))

    def _next_kind(self, index: int, step: int) -> Kind:
        """The kind of the nearest line that is not blank, going up or down."""
        nearby = (self._kind_at(index + step * distance) for distance in range(1, 4))
        return next((kind for kind in nearby if kind is not Kind.BLANK), Kind.BLANK)

    def _kind_at(self, index: int) -> Kind:
        return self.kinds[index] if 0 <= index < len(self.kinds) else Kind.BLANK


def _ends_of(text: str) -> str:
    """A long line without its middle.

    A line is known by how it starts and ends, which bounds the time that a long one takes.
    """
    half = LONGEST_LINE // 2
    return text if len(text) <= LONGEST_LINE else text[:half] + text[-half:]
