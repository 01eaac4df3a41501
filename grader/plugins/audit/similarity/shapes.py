"""A digest of a program that ignores its comments, its layout and its author's names."""

import hashlib
import json
from collections.abc import Iterator

from grader.model.attempt import Program
from grader.plugins.audit.similarity.lexing import dialect_of, lexer_for
from grader.plugins.audit.similarity.reading import Listing, read


def shape(program: Program) -> str:
    """Equal for programs that differ only in comments, layout and the names that they chose."""
    lexer = lexer_for(program.language, program.main)
    # Names are numbered, so that `a - b` is not `b - a`.
    numbers: dict[str, int] = {}
    parts: list[object] = [program.language]
    for listing in read(program.listings(), lexer).values():
        words = [
            numbers.setdefault(word.text, len(numbers)) if word.is_chosen else word.text
            for word in listing.words
        ]
        blocks = list(_blocks(listing)) if dialect_of(lexer) == "python" else []
        parts.append([words, blocks, listing.unread])
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def _blocks(listing: Listing) -> Iterator[tuple[int, int]]:
    """Where Python's indentation changes and to what depth, since that is more than layout."""
    widths, brackets, end, last = [0], 0, 0, ""
    for at, word in enumerate(listing.words):
        _, line_end, indent = listing.text[end : word.token.start].rpartition("\n")
        if line_end and not brackets and last != "\\" and len(indent) != widths[-1]:
            while widths and widths[-1] >= len(indent):
                widths.pop()
            widths.append(len(indent))
            yield at, len(widths)
        brackets += (word.text in ("(", "[", "{")) - (word.text in (")", "]", "}"))
        end, last = word.token.end, word.text
