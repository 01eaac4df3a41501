"""Offers the comparisons."""

from grader.hookspecs import Comparison, hookimpl


@hookimpl
def grader_comparisons() -> dict[str, Comparison]:
    from grader.checkers import LenientComparison
    from grader.plugins.comparisons import comparing

    return {
        "lines": LenientComparison(comparing.compare_lines),
        "tokens": LenientComparison(comparing.compare_tokens),
        "exact": LenientComparison(comparing.compare_exact),
        "last-number": LenientComparison(comparing.compare_last_number, takes_any_answer=False),
    }
