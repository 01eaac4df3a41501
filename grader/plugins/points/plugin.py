"""Offers the ranking."""

from grader.hookspecs import hookimpl


@hookimpl
def grader_rankings() -> dict[str, object]:
    from grader.plugins.points.ranking import Points

    return {"points": Points()}
