"""The flat run of pieces that LaTeX is turned into, and how it is written as Markdown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from grader.plugins.kattis.statements.syntax import LINE_BREAK, code_span, escaped, paragraph


@dataclass(frozen=True)
class Style:
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False


@dataclass(frozen=True)
class Span:
    """A part of a paragraph."""

    text: str
    style: Style = Style()
    is_markdown: bool = False


@dataclass(frozen=True)
class Block:
    """Markdown that stands between paragraphs. In a table's cell, its `pieces` stand for it."""

    markdown: str
    pieces: tuple["Piece", ...] = ()


Piece = Span | Block

SPACE = Span(" ")
NEW_LINE = Span("\n", is_markdown=True)
NEW_PARAGRAPH = Block("")

_MARKS = {"struck": "~~", "bold": "**", "italic": "*"}
# These stand just inside the marks of emphasis, until the marks' neighbours are known.
_OPENED, _CLOSED = "\x01", "\x02"
_STUCK_BEFORE = re.compile(rf"[^\W_](?=[*~]+{_OPENED}[\W_])")
_STUCK_AFTER = re.compile(rf"([\W_]{_CLOSED}[*~]+)([^\W_])")


def write_blocks(pieces: Iterable[Piece]) -> str:
    blocks = []
    for is_block, run in groupby(pieces, lambda piece: isinstance(piece, Block)):
        if is_block:
            blocks += [piece.markdown for piece in run if isinstance(piece, Block)]
        else:
            lines = groupby(run, lambda piece: piece == NEW_LINE)
            written = [write_line(line) for is_break, line in lines if not is_break]
            blocks.append(paragraph(LINE_BREAK.join(filter(None, written))))
    return "\n\n".join(filter(None, blocks))


def write_line(pieces: Iterable[Piece]) -> str:
    """All of it on one line, as a heading or a table's cell needs."""
    line = _marked(_single_spaced(flattened(pieces)), list(_MARKS)).strip()
    # Marks between a letter and punctuation do not count, unless the letter is an entity.
    line = _STUCK_BEFORE.sub(lambda match: f"&#{ord(match[0])};", line)
    line = _STUCK_AFTER.sub(lambda match: f"{match[1]}&#{ord(match[2])};", line)
    return line.replace(_OPENED, "").replace(_CLOSED, "")


def flattened(pieces: Iterable[Piece]) -> list[Span]:
    spans = []
    for piece in pieces:
        if isinstance(piece, Block):
            spans += [SPACE, *flattened(piece.pieces), SPACE]
        else:
            spans.append(SPACE if piece == NEW_LINE else piece)
    return spans


def _single_spaced(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in spans:
        if not span.style.code and (not kept or kept[-1].text.endswith(" ")):
            span = replace(span, text=span.text.lstrip(" "))
        if span.text:
            kept.append(span)
    return kept


def _marked(spans: list[Span], fonts: list[str]) -> str:
    if not fonts:
        return _spelt(spans)
    parts = []
    for is_set, run in groupby(spans, lambda span: getattr(span.style, fonts[0])):
        text = _marked(list(run), fonts[1:])
        if is_set and (words := text.strip()):
            mark = _MARKS[fonts[0]]
            text = text.replace(words, f"{mark}{_OPENED}{words}{_CLOSED}{mark}", 1)
        parts.append(text)
    return "".join(parts)


def _spelt(spans: list[Span]) -> str:
    line = ""
    for (is_markdown, is_code), run in groupby(
        spans, lambda span: (span.is_markdown, span.style.code)
    ):
        text = "".join(span.text for span in run)
        if not is_markdown:
            text = code_span(text) if is_code else escaped(text)
        # Side by side, these would make an image of a link, or a link of a footnote.
        if line.endswith("!") and text.startswith("["):
            line = line[:-1] + r"\!"
        elif line.endswith("]") and text.startswith("("):
            line += "\\"
        line += text
    return line
