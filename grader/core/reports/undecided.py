"""Marks the points that are not known yet, so that nobody takes them for a zero."""

from grader.core.ranking.boards import Board, Cell, Row

LEGEND = "? marks points that may yet rise: an entry could not be judged in full."


def legends(board: Board) -> list[str]:
    """How to read what `marked_cells` gives."""
    undecided = any(row.undecided for row in board.rows)
    return [each for each in (board.legend, LEGEND if undecided else "") if each]


def marked_cells(board: Board, row: Row) -> tuple[Cell, ...]:
    """A row's cells for a reader: `?` where nothing is earned yet, and `5?` where some is."""
    if not row.undecided:
        return row.cells
    cells = list(row.cells)
    places = [place for place, event in enumerate(board.events) if event in row.undecided]
    for place in (*places, -1):  # the last cell is the total
        cells[place] = f"{cells[place] or ''}?"
    return tuple(cells)
