"""What a contestant may see of a result. Every report that they get is made from this."""

from msgspec.structs import replace

from grader.model import Outcome, Result


def for_contestant(result: Result) -> Result:
    """A hidden case keeps its name, its group and its verdict. Even its time could tell."""
    return replace(
        result,
        cases=tuple(replace(c, input="", expect=None) if c.hidden else c for c in result.cases),
        outcomes=tuple(Outcome(o.verdict) if case.hidden else o for case, o in result.judged()),
    )
