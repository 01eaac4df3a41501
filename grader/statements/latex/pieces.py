"""The flat run of pieces that LaTeX is turned into, and how it is written as Markdown."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from grader.statements.syntax import (
    BREAK_IN_A_CELL,
    LINE_BREAK,
    attributed,
    code_span,
    escaped,
    paragraph,
)


@dataclass(frozen=True)
class Style:
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    underlined: bool = False
    boxed: bool = False
    colour: str = ""
    background: str = ""
    room: float | None = None  # the share of the page's width, in a box that stands beside others

    def in_font(self) -> Style:
        """The same, with no `attributes`."""
        return Style(self.bold, self.italic, self.struck, self.code)

    def attributes(self) -> list[str]:
        """What Markdown has no marks for."""
        given = {".underline": self.underlined, ".box": self.boxed}
        given |= {f"color={self.colour}": bool(self.colour)}
        given |= {f"background={self.background}": bool(self.background)}
        return [attribute for attribute, is_set in given.items() if is_set]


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
    pieces: tuple[Piece, ...] = ()


Piece = Span | Block

FIXED_SPACE = "\u00a0"
SPACE = Span(" ")
NEW_LINE = Span("\n", is_markdown=True)
NEW_PARAGRAPH = Block("")

_NUMBER = re.compile(r"^([0-9]+)\.(?= )", re.MULTILINE)
_MARKS = {"struck": "~~", "bold": "**", "italic": "*"}
# These stand just inside the marks of emphasis, until the marks' neighbours are known.
_OPENED, _CLOSED = "\x01", "\x02"
_STUCK_BEFORE = re.compile(rf"[^\W_](?=[*~]+{_OPENED}[\W_])")
_STUCK_AFTER = re.compile(rf"([\W_]{_CLOSED}[*~]+)([^\W_])")


def typed(code: str, style: Style) -> Span:
    """Code of which every space counts."""
    return Span(code.replace(" ", FIXED_SPACE), replace(style, code=True))


def write_blocks(pieces: Iterable[Piece]) -> str:
    blocks = []
    for is_block, run in groupby(pieces, lambda piece: isinstance(piece, Block)):
        if is_block:
            blocks += [piece.markdown for piece in run if isinstance(piece, Block)]
        else:
            blocks.append(paragraph(_write_lines(run, LINE_BREAK)))
    return "\n\n".join(_kept_apart(filter(None, blocks)))


def _kept_apart(blocks: Iterable[str]) -> Iterator[str]:
    """Markdown would number two lists in a row as one, unless their delimiters differ."""
    follows_a_list = False
    for block in blocks:
        is_list = bool(_NUMBER.match(block))
        yield _NUMBER.sub(r"\1)", block) if is_list and follows_a_list else block
        follows_a_list = is_list and not follows_a_list


def write_cell(pieces: Iterable[Piece]) -> str:
    return _write_lines(_in_lines(pieces), BREAK_IN_A_CELL)


def _write_lines(pieces: Iterable[Piece], between: str) -> str:
    lines = groupby(pieces, lambda piece: piece == NEW_LINE)
    written = [write_line(line) for is_break, line in lines if not is_break]
    return between.join(filter(None, written))


def write_line(pieces: Iterable[Piece]) -> str:
    """All of it on one line, as a heading needs."""
    line = ""
    spans = _single_spaced(flattened(pieces))
    for attributes, run in groupby(spans, lambda span: span.style.attributes()):
        text = _marked(list(run), list(_MARKS))
        line = _followed(line, _attributed(text, attributes) if attributes else text)
    # Markdown would strip an indent, but not its entity.
    line = re.sub(r"^\s", lambda match: f"&#{ord(match[0])};", line.lstrip(" ").rstrip())
    # Marks between a letter and punctuation do not count, unless the letter is an entity.
    line = _STUCK_BEFORE.sub(lambda match: f"&#{ord(match[0])};", line)
    line = _STUCK_AFTER.sub(lambda match: f"{match[1]}&#{ord(match[2])};", line)
    return line.replace(_OPENED, "").replace(_CLOSED, "")


def flattened(pieces: Iterable[Piece]) -> list[Span]:
    return [SPACE if span == NEW_LINE else span for span in _in_lines(pieces)]


def _in_lines(pieces: Iterable[Piece]) -> Iterator[Span]:
    for piece in pieces:
        if isinstance(piece, Block):
            yield from (NEW_LINE, *_in_lines(piece.pieces), NEW_LINE)
        else:
            yield piece


def _attributed(text: str, attributes: list[str]) -> str:
    words = text.strip(" ")
    return text.replace(words, attributed(words, attributes), 1) if words else text


def _single_spaced(spans: list[Span]) -> list[Span]:
    """As in TeX, spaces collapse and go from a line's ends. Those that `typed` keeps do not."""
    kept: list[Span] = []
    for span in spans:
        if not kept or (kept[-1].text.endswith(" ") and kept[-1].style.code == span.style.code):
            span = replace(span, text=span.text.lstrip(" "))
        if span.text:
            kept.append(span)
    while kept and not kept[-1].text.strip(" "):
        kept.pop()
    return [*kept[:-1], *(replace(last, text=last.text.rstrip(" ")) for last in kept[-1:])]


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
            text = code_span(text.replace(FIXED_SPACE, " ")) if is_code else escaped(text)
        line = _followed(line, text)
    return line


def _followed(line: str, text: str) -> str:
    """Side by side, some would make an image of a link, or a link of a footnote."""
    if line.endswith("!") and text.startswith("["):
        return line[:-1] + r"\!" + text
    return line + ("\\" if line.endswith("]") and text.startswith("(") else "") + text
