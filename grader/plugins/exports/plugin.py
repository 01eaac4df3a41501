"""Offers the reports."""

from grader.hookspecs import Renderer, hookimpl, imported_when_used


@hookimpl
def grader_reports() -> dict[str, Renderer]:
    return {
        "json": imported_when_used("grader.core.reports.json_report"),
        "csv": imported_when_used("grader.plugins.exports.csv_report"),
        "junit": imported_when_used("grader.plugins.exports.junit"),
        "gradescope": imported_when_used("grader.plugins.exports.gradescope"),
    }
