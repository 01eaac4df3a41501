"""Offers the report."""

from grader.hookspecs import Renderer, hookimpl, imported_when_used


@hookimpl
def grader_reports() -> dict[str, Renderer]:
    return {"table": imported_when_used("grader.plugins.tables.table")}
