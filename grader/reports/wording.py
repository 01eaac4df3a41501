"""Phrases that several reports share."""

from collections import Counter

from grader.model import GroupScore, Result, Verdict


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


def tally(result: Result, group: GroupScore) -> str:
    """How many of a group's cases got each verdict."""
    counts = Counter(outcome.verdict for _, outcome in result.judged_in(group))
    return ", ".join(f"{counts[each]:,} {spoken(each)}" for each in Verdict if each in counts)
