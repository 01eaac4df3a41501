"""Offers the tables."""

from typing import TYPE_CHECKING

from grader.hookspecs import Reporter, hookimpl

if TYPE_CHECKING:
    from grader.model import Report


class Table(Reporter):
    shows_changes = fits_terminal = True

    def __init__(self, style: str, *suffixes: str) -> None:
        self._style, self.suffixes, self.for_spreadsheets = style, suffixes, style == "tsv"

    def render(self, report: Report) -> str:
        from grader.plugins.tables import table

        return table.render(report, self._style)


class DefaultTable(Table):
    is_default, styles_in_words = True, "a tabulate style"

    def styles(self) -> dict[str, Reporter]:
        from tabulate import tabulate_formats

        return {style: Table(style) for style in tabulate_formats}


@hookimpl
def grader_reports() -> dict[str, Reporter]:
    return {"table": DefaultTable("simple"), "github": Table("github", ".md")}
