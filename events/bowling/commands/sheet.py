"""Draws a score sheet."""

from collections.abc import Iterable

from ..scoring import FRAMES, Game, frame_marks, running_totals

_WIDTHS = (*[3] * (FRAMES - 1), 5)  # the tenth frame has room for three balls


def draw_sheet(game: Game) -> str:
    totals = running_totals(game)
    balls = [" ".join(frame_marks(frame)).replace("0", "-") for frame in game]
    ruler = "+" + "+".join("-" * (width + 2) for width in _WIDTHS) + "+"
    numbers = _row(range(1, FRAMES + 1))
    lines = [ruler, numbers, ruler, _row(balls), _row(totals), ruler, f"Score: {totals[-1]}"]
    return "\n".join(lines)


def _row(cells: Iterable[object]) -> str:
    boxes = (f" {cell:>{width}} " for cell, width in zip(cells, _WIDTHS, strict=True))
    return "|" + "|".join(boxes) + "|"
