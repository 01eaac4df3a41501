"""Draws labelled items and tables in the terminal, where Rich's own way would lose something."""

from typing import ClassVar

from markdown_it.token import Token
from rich import box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import ListItem, Markdown, MarkdownElement, TableElement
from rich.padding import Padding
from rich.segment import Segment
from rich.table import Table


class _LabelledItem(ListItem):
    @classmethod
    def create(cls, markdown: Markdown, token: Token) -> ListItem:
        return cls() if token.meta.get("labelled") else ListItem()

    def render_bullet(self, console: Console, options: ConsoleOptions) -> RenderResult:
        """Its label stands for the bullet, and all but its first paragraph go further in."""
        for number, element in enumerate(self.elements.__rich_console__(console, options)):
            assert not isinstance(element, Segment)
            yield Padding(element, (0, 0, 0, 3 if number else 1))


class _WholeTable(TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        cells = [cell for row in (self.body.rows if self.body else ()) for cell in row.cells]
        for table in super().__rich_console__(console, options):
            assert isinstance(table, Table)
            for column in table.columns:
                column.overflow = "fold"
            # Without lines, a blank cell cannot be seen, nor where a cell of several lines ends.
            if any(not cell.content.plain.strip() or "\n" in cell.content.plain for cell in cells):
                table.box, table.show_lines, table.pad_edge = box.SQUARE, True, True
                table.collapse_padding = False
                table.show_header = any(column.header for column in table.columns)
            yield table


class Statement(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = {
        **Markdown.elements,
        "list_item_open": _LabelledItem,
        "table_open": _WholeTable,
    }
