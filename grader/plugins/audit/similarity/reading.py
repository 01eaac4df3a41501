"""Reads a program's files as words, with its author's own names told apart."""

import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pygments.lexer import Lexer

from grader.model.attempt import Program
from grader.plugins.audit.similarity.lexing import Kind, Token, dialect_of, lexer_for, tokens_of
from grader.plugins.audit.similarity.names import Use, chosen, uses_of

MOST_TOKENS = 30_000  # of one program
_LEXING_SECONDS = 1  # of one program, several times what the longest honest file needs
_IGNORES_CASE = frozenset({"powershell", "vbscript"})
# Whether these are written is mostly a matter of style.
_OPTIONAL = frozenset({"{", "}", ";", "$"})


class Word(NamedTuple):
    text: str
    is_chosen: bool
    is_import: bool
    token: Token


class Listing(NamedTuple):
    """One file. If the program has too many tokens, `unread` is the text that was left out."""

    text: str
    words: list[Word]
    unread: str

    def compared(self) -> Iterator[tuple[str, Token]]:
        """The tokens that count towards likeness, each with what it is compared as."""
        for text, is_chosen, is_import, token in self.words:
            if is_chosen:
                yield "", token
            elif token.kind is Kind.STRING:
                yield text.replace("'", '"'), token
            elif not is_import and text not in _OPTIONAL:
                yield text, token


def listings_of(program: Program) -> dict[str, Listing]:
    return read(program.listings(), lexer_for(program.language, program.main))


def read(texts: Mapping[str, str], lexer: Lexer | None) -> dict[str, Listing]:
    """Reads files together, since one may define a name that another uses."""
    dialect = dialect_of(lexer)
    deadline = time.thread_time() + _LEXING_SECONDS
    files: list[tuple[str, list[Token], bool]] = []
    uses: list[Use | None] = []
    for title, text in texts.items():
        room = MOST_TOKENS - len(uses)
        tokens = tokens_of(text, lexer, room, deadline) if room else []
        uses += uses_of(text, tokens, dialect)
        files.append((title, tokens, len(tokens) == room))
    folds = dialect in _IGNORES_CASE
    spelled = [
        token.text.lower() if folds and token.kind is not Kind.STRING else token.text
        for _, tokens, _ in files
        for token in tokens
    ]
    facts = zip(spelled, chosen(spelled, uses), uses, strict=True)
    listings = {}
    for title, tokens, is_cut in files:
        words = [
            Word(word, is_chosen, use is Use.IMPORTED, token)
            for token, (word, is_chosen, use) in zip(tokens, facts, strict=False)
        ]
        unread = texts[title][tokens[-1].end if tokens else 0 :] if is_cut else ""
        listings[title] = Listing(texts[title], words, unread)
    return listings
