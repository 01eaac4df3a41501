"""Offers the exports."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.hookspecs import Reporter, hookimpl

if TYPE_CHECKING:
    from grader.model import Contest, Report, Request


class Json(Reporter):
    suffixes, shows_changes = (".json",), True

    def render(self, report: Report) -> str:
        from grader.reports import document, dump

        return dump(document(report))


class Csv(Reporter):
    suffixes, for_spreadsheets = (".csv",), True

    def render(self, report: Report) -> str:
        from grader.plugins.exports import csv_report

        return csv_report.render(report)


class Junit(Reporter):
    suffixes = (".xml",)

    def render(self, report: Report) -> str:
        from grader.plugins.exports import junit

        return junit.render(report)


class Gradescope(Reporter):
    for_contestant = True

    def check(self, contest: Contest, request: Request) -> None:
        from grader.plugins.exports import gradescope

        gradescope.require_somebody(contest)

    def render(self, report: Report) -> str:
        from grader.plugins.exports import gradescope

        return gradescope.render(report)

    def refusal(self, lines: Sequence[str], own_fault: bool) -> str:
        from grader.plugins.exports import gradescope

        return gradescope.render_refusal(lines, own_fault)


@hookimpl
def grader_reports() -> dict[str, Reporter]:
    return {"json": Json(), "csv": Csv(), "junit": Junit(), "gradescope": Gradescope()}
