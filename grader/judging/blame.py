"""Finds whose fault it is when an event's judge fails on an entry.

An entry can make a careless judge fail at will, as by printing a word where a number belongs. That
must not earn it a free try, so the judge is tried on a program that is known to be in order.
"""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from grader.judging.suites import Suite
from grader.model import Admission, Case, Program, Result, Verdict

# In a dialogue it waits for the judge to speak last, and so gives it nothing to stumble on.
_STAND_IN = "import sys\nsys.stdin.buffer.read()\nsys.stdout.buffer.write({answer!r})\n"


def may_be_provoked(result: Result) -> bool:
    """Whether its judge failed on a contestant's entry, and nothing else stood in its way."""
    undecided = [outcome for outcome in result.outcomes if outcome.verdict.undecided]
    return bool(result.contestant and undecided) and all(each.checker_failed for each in undecided)


def with_blame(result: Result, suite: Suite, judge: Callable[[Program, Suite], Result]) -> Result:
    """The result as its entry's own doing, if the judge works on the same case for another."""
    case = next(case for case, outcome in result.judged() if outcome.verdict.undecided)
    for program, cases in _controls(suite, case):
        verdicts = {each.name: outcome.verdict for each, outcome in judge(program, cases).judged()}
        if verdicts[case.name] not in (Verdict.UNAVAILABLE, Verdict.COMPILE_ERROR):
            return replace(result, provoked=Verdict.JUDGE_ERROR not in verdicts.values())
    return result


def _controls(suite: Suite, case: Case) -> Iterator[tuple[Program, Suite]]:
    yield from ((reference, suite) for reference in suite.event.references)
    source = _STAND_IN.format(answer=case.answer.read() if case.answer else b"")
    # It stands in for nobody's entry, so the event's rules on languages and code do not bind it.
    event = replace(suite.event, includes={}, admission=Admission())
    yield (
        Program.of_source("answer.py", "python", source),
        replace(suite, event=event, cases=(case,)),
    )
