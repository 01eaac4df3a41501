"""A page of headings, tables and notes, in one of tabulate's styles."""

import html
import re
from collections.abc import Sequence

import click
from tabulate import multiline_formats, tabulate

from grader.core.ranking.boards import Cell
from grader.core.reports.terminal.columns import fit, page_width, width, wrap
from grader.text import as_written

DEFAULT_STYLE = "simple"
_WIDEST_NAME = 32
_INDENT = " " * 4
_SAFE_TWIN = {"unsafehtml": "html", "latex_raw": "latex"}
_MARKDOWN = ("github", "pipe")
_WIKIS = ("mediawiki", "moinmoin", "textile", "jira", "youtrack", "asciidoc")


class Page:
    """All text is escaped here, for the terminal and for the style's own markup."""

    def __init__(self, style: str = DEFAULT_STYLE) -> None:
        self._style = _SAFE_TWIN.get(style, style)
        self._plain = style == DEFAULT_STYLE
        # Markup has no width. Text that is read as it stands must fit.
        self._fitted = style in multiline_formats and style not in (*_MARKDOWN, *_WIKIS)
        self._width = page_width()
        self._blocks: list[str] = []

    def text(self) -> str:
        return "\n\n".join(self._blocks) + "\n"

    def heading(self, title: str) -> None:
        self._blocks.append(self._paragraph(title, "h2", bold=True))

    def remark(self, text: str) -> None:
        self._blocks.append(self._paragraph(text, "p", bold=False))

    def table(self, headers: Sequence[str], rows: Sequence[Sequence[Cell]], names: int) -> None:
        """Column `names` holds names. Those between it and the last go on below if they must."""
        cells = [[self._cell(cell) for cell in row] for row in (headers, *rows)]
        align = ["left" if i == names else "right" for i in range(len(headers))]
        if not self._fitted:
            self._blocks.append(self._draw(cells, align))
            return
        cells = [[fit(cell, min(_WIDEST_NAME, self._width // 3)) for cell in row] for row in cells]
        widest = [[max(column, key=width) for column in zip(*cells, strict=True)]]
        parts: list[list[int]] = [[]]
        for column in range(names + 1, len(headers) - 1):
            picked = [*range(names + 1), *parts[-1], column, -1]
            sample = self._draw(_pick([cells[0], *widest], picked), _pick([align], picked)[0])
            if parts[-1] and max(map(width, sample.split("\n"))) > self._width:
                parts.append([])
            parts[-1].append(column)
        for part in parts:
            picked = [*range(names + 1), *part, -1]
            self._blocks.append(self._draw(_pick(cells, picked), _pick([align], picked)[0]))

    def notes(self, headers: tuple[str, str], notes: Sequence[tuple[str, str]]) -> None:
        """Remarks about things. One with no subject goes on from the one before."""
        if self._plain:
            self._blocks.append("\n".join(self._note(*note) for note in notes))
            return
        cells = [[self._cell(cell) for cell in row] for row in (headers, *notes)]
        if self._fitted:
            left = min(max(width(row[0]) for row in cells), _WIDEST_NAME)
            room = (left, self._width - left - 10)
            cells = [
                ["\n".join(lines) for lines in map(wrap, row, room, strict=False)] for row in cells
            ]
        self._blocks.append(self._draw(cells, ["left", "left"]))

    def _note(self, subject: str, remark: str) -> str:
        subject = fit(as_written(subject), self._width // 2 + 10)
        lead = f"{click.style(subject, fg='cyan')}  " if subject else _INDENT
        return "\n".join(wrap(as_written(remark), self._width, lead, _INDENT))

    def _paragraph(self, text: str, tag: str, bold: bool) -> str:
        if self._style == "html":
            return f"<{tag}>{html.escape(as_written(text))}</{tag}>"
        if self._style.startswith("latex"):
            return tabulate([[as_written(text)]], tablefmt="latex", disable_numparse=True)
        if not self._fitted:
            return ("## " if bold and self._style in _MARKDOWN else "") + self._cell(text)
        lines = "\n".join(wrap(as_written(text), self._width))
        return click.style(lines, bold=True) if bold else lines

    def _draw(self, cells: Sequence[Sequence[str]], align: Sequence[str]) -> str:
        columns = align if cells[1:] else None
        return tabulate(cells[1:], cells[0], self._style, disable_numparse=True, colalign=columns)

    def _cell(self, cell: Cell) -> str:
        if not isinstance(cell, str):
            return "" if cell is None else str(cell)
        text = as_written(cell)
        if self._style in _MARKDOWN:
            return re.sub(r"([\\`*_|\[\]<>&~])", r"\\\1", text)
        if self._style in _WIKIS:
            return re.sub(r"[&<>|\[\]{}!*]", lambda match: f"&#{ord(match[0])};", text)
        if self._style == "orgtbl":
            return text.replace("|", r"\vert{}")
        return as_text_in_a_sheet(text) if self._style == "tsv" else text


def as_text_in_a_sheet(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    visible = (each for each in text if each.isprintable() and each not in ' "')
    return f"'{text}" if next(visible, "") in ("=", "+", "-", "@") else text


def _pick(rows: Sequence[Sequence[str]], columns: Sequence[int]) -> list[list[str]]:
    return [[row[column] for column in columns] for row in rows]
