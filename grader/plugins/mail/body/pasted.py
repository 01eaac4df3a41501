"""Cuts the code out of a mail's body, by the shape of its lines."""

import re
from collections.abc import Collection, Sequence

from msgspec import Struct

from grader.plugins.mail.body.history import own_text
from grader.plugins.mail.body.lines import kinds_of
from grader.plugins.mail.body.preamble import Preambles
from grader.plugins.mail.body.readings import as_typed, single_spaced
from grader.plugins.mail.body.shapes import SENTENCE, Kind, leading_words, places_of
from grader.plugins.mail.body.vocabulary import Vocabulary
from grader.plugins.mail.message.mime import Mail
from grader.plugins.mail.message.subjects import Subject

MOST_LINES = 50_000

_STOPS = ({Kind.WORDS}, {Kind.WORDS, Kind.BLANK})
# Enough for a program of one line, such as `sed s/a/b/`, or PowerShell's `"Hello"`.
_NOT_WORDS = re.compile(r"""[|<>"`/\\{}$]|^\d+$|^'.*'$""")
_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ", "\u200b\ufeff")


class Pasted(Struct, frozen=True):
    """A body, parted into its code and the words around that.

    `taken` has a phrase for all else that was taken off, and `doubt` why the code may be no entry.
    """

    above: Sequence[str]
    source: str
    below: Sequence[str]
    taken: Sequence[str]
    doubt: str

    @property
    def among_sentences(self) -> bool:
        return any(_is_a_sentence(line.strip()) for line in (*self.above, *self.below))


def find_pasted(mail: Mail, subject: Subject, preambles: Preambles) -> list[Pasted]:
    """The code with any doubtful paragraphs around it, and then without them.

    Raises ValueError for a body that is too long.
    """
    texts = [text.translate(_SPACES) for text in (mail.plain, mail.rich)]
    if texts[0].count("\n") > MOST_LINES:
        raise ValueError(f"its body is longer than the limit of {MOST_LINES:,} lines")
    vocabulary = Vocabulary(subject.language, "\n".join(texts))
    own = [
        own_text(text.split("\n")[: MOST_LINES + 1], subject, vocabulary)
        for text in dict.fromkeys(texts)
    ]
    lines = as_typed(own[0].lines, own[-1].lines, vocabulary)
    kinds = preambles.marked(lines, kinds_of(lines, vocabulary), vocabulary)
    cuts = []
    for start, end in dict.fromkeys(_span(kinds, stops) for stops in _STOPS):
        code = single_spaced(lines[start:end])
        doubt = ""
        if own[0].borrowed:
            doubt = "its code may be only a quotation of an earlier mail"
        elif code and _may_be_words(code, kinds):
            doubt = "it may be only a message"
        source = "".join(f"{line}\n" for line in code)
        cuts.append(Pasted(lines[:start], source, lines[end:], own[0].taken, doubt))
    return cuts


def _span(kinds: Sequence[Kind], stops: Collection[Kind]) -> tuple[int, int]:
    """From the first line of code to the last, and on to the nearest of the `stops`.

    A doubtful line that touches the code stays, or a wrong program could turn into a right one.
    """
    code = places_of(kinds, Kind.CODE) or places_of(kinds, Kind.DOUBT)
    if not code:
        return len(kinds), len(kinds)
    edges = [place for place, kind in enumerate(kinds) if kind in stops]
    above = max((place for place in edges if place < code[0]), default=-1)
    below = min((place for place in edges if place > code[-1]), default=len(kinds))
    filled = [place for place in range(above + 1, below) if kinds[place] is not Kind.BLANK]
    return filled[0], filled[-1] + 1


def _may_be_words(code: Sequence[str], kinds: Sequence[Kind]) -> bool:
    if Kind.CODE not in kinds:
        return not _NOT_WORDS.search(code[-1])
    return "".join(code).replace(" ", "").isalpha()


def _is_a_sentence(line: str) -> bool:
    return line.endswith(("?", ":", "？", "：")) or (
        len(line.split()) >= SENTENCE and leading_words(line) > 1
    )
