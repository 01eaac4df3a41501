"""Phrases that several reports share."""

from grader.model import Result, Verdict


def spoken(verdict: Verdict) -> str:
    return verdict.replace("-", " ")


def known_mistake(result: Result) -> str:
    return f"This matches a known mistake: {result.hint}"


def reason(result: Result) -> str:
    """Why a result is not `accepted`, in one line: its first failure."""
    if result.note:
        return f"{spoken(result.verdict)}: {result.note}"
    case, outcome = result.failures()[0]
    where = f"{spoken(outcome.verdict)} on {case.name}"
    return f"{where}: {outcome.message}" if outcome.message else where
