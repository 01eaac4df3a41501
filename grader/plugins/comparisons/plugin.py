"""Offers the comparisons."""

from grader.hookspecs import Comparison, hookimpl


@hookimpl
def grader_comparisons() -> dict[str, Comparison]:
    from grader.core.checking import comparisons

    return comparisons.grader_comparisons()
