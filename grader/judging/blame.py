"""Finds whose fault it is when an event's judge fails on an entry.

An entry can make a careless judge fail at will, as by printing a word where a number belongs. That
must not earn it a free try, so the judge is tried on a program that is known to be in order.
"""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from grader.judging.suites import Suite
from grader.model import Admission, Attempt, Case, Outcome, Program, Result, Verdict
from grader.model.names import path_parts
from grader.scheduling.dispatch import Dispatcher

Scorer = Callable[[Attempt, Suite, tuple[Outcome, ...]], Result]

# It neither speaks nor ends, so a judge in a dialogue with it has nothing to stumble on.
_MUTE = "import signal, sys; sys.stdin.buffer.read(); signal.pause()"
_ANSWERING = """\
import os, sys
sys.stdout.buffer.write({answer!r})
for name, data in {files!r}.items():
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    with open(name, "wb") as file:
        file.write(data)
"""


def may_be_provoked(result: Result) -> bool:
    """Whether its judge failed on a contestant's entry, and nothing else stood in its way."""
    undecided = [outcome for outcome in result.outcomes if outcome.verdict.undecided]
    return bool(result.contestant and undecided) and all(each.checker_failed for each in undecided)


def with_blame(result: Result, suite: Suite, dispatcher: Dispatcher, score: Scorer) -> Result:
    """The result as its entry's own doing, unless the judge fails on that case for another."""
    case = next(case for case, outcome in result.judged() if outcome.verdict.undecided)
    for program, cases in _controls(result, suite, case, dispatcher):
        job = cases.job(program)
        # The judge may have broken since the cache last saw it work.
        (now,) = dispatcher.submit(replace(job, cases=(case,), afresh=True)).result()
        if now.excused().verdict in (Verdict.UNAVAILABLE, Verdict.COMPILE_ERROR):
            continue
        if now.verdict is Verdict.JUDGE_ERROR:
            return result
        # A package's scores can also be at fault only in their sum.
        outcomes = cases.complete(dispatcher.submit(job).result())
        whole = score(Attempt(None, suite.event.name, program), cases, outcomes)
        return replace(result, provoked=not any(each.checker_failed for each in whole.outcomes))
    return replace(result, provoked=True)


def _controls(
    result: Result, suite: Suite, case: Case, dispatcher: Dispatcher
) -> Iterator[tuple[Program, Suite]]:
    yield from ((reference, suite) for reference in suite.event.references)
    if suite.rules.is_interactive:
        yield _stand_in(suite, case, _MUTE)
    elif _answer_is_an_output(result, suite, case, dispatcher):
        yield _stand_in(suite, case, _answering(case))


def _answer_is_an_output(result: Result, suite: Suite, case: Case, dispatcher: Dispatcher) -> bool:
    """Whether the judge ought to cope with a case's answer, which may be a mere note for it."""
    judged = (each for each, outcome in result.judged() if outcome.verdict.conclusive)
    if other := next(judged, None):
        program, cases = _stand_in(suite, other, _answering(other))
        (outcome,) = dispatcher.submit(cases.job(program)).result()
        return outcome.verdict is Verdict.ACCEPTED
    is_shown_as_one = not case.hidden and case.example is None
    return is_shown_as_one and bool(case.answer_size)


def _answering(case: Case) -> str:
    files = {"/".join(path_parts(name)): data.read() for name, data in case.answer_files.items()}
    return _ANSWERING.format(answer=case.answer.read() if case.answer else b"", files=files)


def _stand_in(suite: Suite, case: Case, source: str) -> tuple[Program, Suite]:
    """A program to take a reference's place, and a suite of that case alone."""
    # It stands in for nobody's entry, so the event's rules on languages and code do not bind it.
    event = replace(suite.event, includes={}, admission=Admission())
    only_that_case = replace(suite, event=event, cases=(case,))
    return Program.of_source("answer.py", "python", source), only_that_case
