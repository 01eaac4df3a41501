"""The built-in values of `--format`. Each is imported only when it is used."""

from collections.abc import Mapping
from importlib import import_module

from grader.hookspecs import Renderer, hookimpl
from grader.model import Report

BUILT_IN_FORMATS = {  # each with its module
    "table": "contest.table",
    "json": "contest.json_report",
    "csv": "contest.csv_report",
    "junit": "contest.junit",
    "gradescope": "contest.gradescope",
    "site": "site.pages",
}


def _lazy(module: str) -> Renderer:
    def render(report: Report) -> str | Mapping[str, str]:
        renderer: Renderer = import_module(f"grader.reports.{module}").render
        return renderer(report)

    return render


@hookimpl
def grader_reports() -> dict[str, Renderer]:
    return {name: _lazy(module) for name, module in BUILT_IN_FORMATS.items()}
