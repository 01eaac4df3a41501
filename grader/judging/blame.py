"""Finds whose fault it is when an event's judge fails on an entry.

An entry can make a careless judge fail at will, as by printing a word where a number belongs. That
must not earn it a free try, so the judge is tried on a program that is known to be in order.
"""

from collections.abc import Callable

from msgspec.structs import replace

from grader.judging.suites import Suite
from grader.model import Admission, Attempt, Case, Outcome, Program, Result, Verdict
from grader.model.names import path_parts
from grader.scheduling.dispatch import Dispatcher

Scorer = Callable[[Attempt, Suite, tuple[Outcome, ...]], Result]

# It neither speaks nor ends, so a judge in a dialogue with it has nothing to stumble on.
_MUTE = "import signal, sys; sys.stdin.buffer.read(); signal.pause()"
_MUTE_SECONDS = 0.5  # as its time limit, which ends its silence after 2 s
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
    """The result, marked as `provoked` unless the judge also fails on a program in good order."""
    case = next(case for case, outcome in result.judged() if outcome.verdict.undecided)
    for reference in suite.event.references:
        job = suite.job(reference)
        # The judge may have broken since the cache last saw it work.
        (now,) = dispatcher.submit(replace(job, cases=(case,), afresh=True)).result()
        if now.excused().verdict in (Verdict.UNAVAILABLE, Verdict.COMPILE_ERROR):
            continue
        if now.verdict is Verdict.JUDGE_ERROR:
            return result
        # A package's scores can also be at fault only in their sum.
        outcomes = suite.complete(dispatcher.submit(job).result())
        whole = score(Attempt(None, suite.event.name, reference), suite, outcomes)
        return replace(result, provoked=not any(each.checker_failed for each in whole.outcomes))
    if suite.rules.is_interactive:
        verdict = _verdict_of(_MUTE, case, suite.with_time_limit(_MUTE_SECONDS), dispatcher)
    elif _answer_is_an_output(result, suite, case, dispatcher):
        verdict = _verdict_of(_answering(case), case, suite, dispatcher)
    else:
        return replace(result, provoked=True)
    return replace(result, provoked=verdict is not Verdict.JUDGE_ERROR)


def _answer_is_an_output(result: Result, suite: Suite, case: Case, dispatcher: Dispatcher) -> bool:
    """Whether the judge ought to cope with a case's answer, which may be a mere note for it."""
    if not case.answer_size:
        return False
    judged = (each for each, outcome in result.judged() if outcome.verdict.conclusive)
    if other := next((each for each in judged if each.answer_size), None):
        return _verdict_of(_answering(other), other, suite, dispatcher) is Verdict.ACCEPTED
    return not case.hidden and case.example is None  # contestants are shown it as one


def _answering(case: Case) -> str:
    files = {"/".join(path_parts(name)): data.read() for name, data in case.answer_files.items()}
    return _ANSWERING.format(answer=case.answer.read() if case.answer else b"", files=files)


def _verdict_of(source: str, case: Case, suite: Suite, dispatcher: Dispatcher) -> Verdict:
    # It stands in for nobody's entry, so the event's rules on languages and code do not bind it.
    event = replace(suite.event, includes={}, admission=Admission())
    only_that_case = replace(suite, event=event, cases=(case,), afresh=True)
    job = only_that_case.job(Program.of_source("answer.py", "python", source))
    (outcome,) = dispatcher.submit(job).result()
    return outcome.verdict
