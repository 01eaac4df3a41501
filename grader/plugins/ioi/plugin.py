"""Offers the ranking."""

from grader import hookimpl


@hookimpl
def grader_rankings() -> dict[str, object]:
    from grader.plugins.ioi.ranking import Ioi

    return {"ioi": Ioi()}
