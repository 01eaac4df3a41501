"""Lays out lists, quotes and tables."""

import re
from collections.abc import Callable
from textwrap import indent

from pylatexenc.latexwalker import LatexSpecialsNode

from grader.plugins.kattis.statements.latex.parsing import Node, argument, command, source_of
from grader.plugins.kattis.statements.latex.pieces import (
    SPACE,
    Block,
    Piece,
    Span,
    flattened,
    write_blocks,
    write_line,
)

Convert = Callable[[list[Node]], list[Piece]]

_MOST_COLUMNS = 60
_RULES = ("hline", "midrule")
_ALIGNMENTS = {"c": ":-:", "r": "--:"}


def quote(pieces: list[Piece]) -> Block:
    lines = write_blocks(pieces).split("\n")
    return Block("\n".join(f"> {line}" if line else ">" for line in lines), tuple(pieces))


def item_list(node: Node, convert: Convert) -> list[Piece]:
    before, *items = _split(node.nodelist, lambda each: command(each) == "item")
    written, everything = [], []
    for number, (item, *content) in enumerate(items, 1):
        pieces = [*convert(argument(item)), SPACE, *convert(content)]
        marker = f"{number}. " if node.environmentname == "enumerate" else "- "
        written.append(marker + indent(write_blocks(pieces), " " * len(marker)).lstrip(" "))
        everything += [Span(" • "), *pieces]
    return [*convert(before), Block("\n".join(written), tuple(everything))]


def table(node: Node, convert: Convert) -> Block:
    """Markdown has no merged cells, so one's content goes in its first, and the rest are empty."""
    lines = _split(node.nodelist, lambda each: command(each) in ("\\", "tabularnewline"))
    rows = [_cells(line, convert) for line in [lines[0], *(line[1:] for line in lines[1:])]]
    rows = [row for row in rows if any(map(write_line, row))]
    if not rows:
        return Block("")
    width = min(max(map(len, rows)), _MOST_COLUMNS)
    texts = [[write_line(cell).replace("|", r"\|") for cell in row] for row in rows]
    is_ruled = len(lines) > 1 and any(command(each) in _RULES for each in lines[1])
    head = texts.pop(0) if texts[1:] and _is_header(rows[0], is_ruled) else []
    columns = _columns(source_of(argument(node)))
    rule = [_ALIGNMENTS.get(letter, "---") for letter in columns.ljust(width)[:width]]
    head += [""] * (width - len(head))
    written = [_row(row, width) for row in (head, rule, *texts)]
    everything = [piece for row in rows for cell in row for piece in (*cell, SPACE)]
    return Block("\n".join(written), tuple(everything))


def _row(cells: list[str], width: int) -> str:
    if len(cells) > width:
        cells = [*cells[: width - 1], " ".join(cells[width - 1 :])]
    return f"| {' | '.join(cells)} |"


def _cells(line: list[Node], convert: Convert) -> list[list[Piece]]:
    cells: list[list[Piece]] = []
    for number, cell in enumerate(_split(line, lambda each: isinstance(each, LatexSpecialsNode))):
        cells.append(convert(cell[1:] if number else cell))
        for merged in cell:
            if command(merged) in ("multicolumn", "multicol"):
                count = re.search("[0-9]{1,2}", source_of(argument(merged, 0)))
                cells += [[] for _ in range(1, int(count[0]) if count else 1)]
    return cells


def _is_header(row: list[list[Piece]], is_ruled: bool) -> bool:
    """It is in bold, or has words and a rule below. A grid of numbers has no header."""
    spans = [span for cell in row for span in flattened(cell) if span.text.strip()]
    has_words = any(re.search(r"[^\W\d]{2}", span.text) and not span.style.code for span in spans)
    return all(span.style.bold for span in spans) or (is_ruled and has_words)


def _columns(specification: str) -> str:
    """A letter for each column of a specification such as `|l|*{2}{c}|p{3cm}|`."""
    repeated = r"\*\s*\{([0-9]{1,2})\}\s*\{([^{}]*)\}"
    spelt_out = re.sub(repeated, lambda match: match[2] * int(match[1]), specification[:500])
    return re.sub(r"\{(?:[^{}]|\{[^{}]*\})*\}|[^a-zA-Z]", "", spelt_out)


def _split(nodes: list[Node], starts_part: Callable[[Node], bool]) -> list[list[Node]]:
    """Every part but the first opens with the node that starts it."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if starts_part(node):
            parts.append([])
        parts[-1].append(node)
    return parts
