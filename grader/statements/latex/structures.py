"""Lays out lists and quotes."""

import re
from dataclasses import dataclass
from textwrap import indent

from grader.statements.latex.pieces import (
    NEW_LINE,
    SPACE,
    Block,
    Piece,
    Span,
    write_blocks,
    write_line,
)
from grader.statements.syntax import attributed


@dataclass(frozen=True)
class Item(Block):
    """Where an item of a list starts. Its `pieces` are its label."""

    has_label: bool = False


def item(label: list[Piece] | None) -> Item:
    return Item("", tuple(label or ()), has_label=label is not None)


def quote(pieces: list[Piece]) -> Block:
    lines = write_blocks(pieces).split("\n")
    return Block("\n".join(f"> {line}" if line else ">" for line in lines), tuple(pieces))


def item_list(pieces: list[Piece]) -> list[Piece]:
    """Markdown's own numbers are used where they would be right, and labels everywhere else."""
    items = [piece for piece in pieces if isinstance(piece, Item)]
    contents: list[list[Piece]] = [[]]
    for piece in pieces:
        if isinstance(piece, Item):
            contents.append([])
        else:
            contents[-1].append(piece)
    labels = [write_line(each.pieces) for each in items]
    is_counted = _count_up(labels)
    written: list[str] = []
    everything: list[Piece] = []
    for each, label, content in zip(items, labels, contents[1:], strict=True):
        marker, opening = f"{label} " if is_counted else "- ", []
        if each.has_label and not is_counted:
            opening = [Span(attributed(label, [".label"]), is_markdown=True), SPACE]
        text = write_blocks([*opening, *content])
        written.append(marker + indent(text, " " * len(marker)).lstrip(" "))
        everything += [NEW_LINE, *(each.pieces if each.has_label else [Span("•")]), SPACE, *content]
    return [*contents[0], Block("\n".join(written), tuple(everything))]


def _count_up(labels: list[str]) -> bool:
    if not (labels and re.fullmatch(r"[0-9]{1,8}\.", labels[0])):
        return False
    return all(label == f"{number}." for number, label in enumerate(labels, int(labels[0][:-1])))
