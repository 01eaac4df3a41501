"""Draws cards. Marks are characters as well as colours, so that they survive a pipe."""

from collections.abc import Sequence

import click

from ..rules import CELLS, LETTERS, ROWS, SIDE, Card, Game, written

_RULER = "+----" * SIDE + "+"


def draw_card(card: Card) -> str:
    return _grid([f" {cell:>2} " for cell in written(card, range(CELLS))])


def draw_game(game: Game, *, colour: bool) -> str:
    winning = {place for line in game.finished_lines() for place in line}
    boxes = []
    for place, cell in enumerate(written(game.card, range(CELLS))):
        if not game.is_marked(place):
            boxes.append(f" {cell:>2} ")
            continue
        box, ink = (f"*{cell:>2}*", "green") if place in winning else (f"[{cell:>2}]", "yellow")
        boxes.append(click.style(box, fg=ink, bold=True) if colour else box)
    return _grid(boxes)


def _grid(boxes: Sequence[str]) -> str:
    header = "|" + "|".join(f"  {letter} " for letter in LETTERS) + "|"
    rows = ("|" + "|".join(boxes[place] for place in row) + "|" for row in ROWS)
    return "\n".join([_RULER, header, _RULER, *rows, _RULER])
