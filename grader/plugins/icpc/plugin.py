"""Offers the ranking."""

from grader.hookspecs import hookimpl


@hookimpl
def grader_rankings() -> dict[str, object]:
    from grader.plugins.icpc.ranking import Icpc

    return {"icpc": Icpc()}
