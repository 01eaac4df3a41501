"""Finds whose fault it is when an event's judge fails on an entry.

An entry can make a careless judge fail at will, as by printing a word where a number belongs. That
must not earn it a free try, so the judge is tried on other programs.
"""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from grader.core.judging.suites import Suite
from grader.core.scheduling.dispatch import Dispatcher
from grader.model import Admission, Attempt, Case, Outcome, Program, Result, Verdict
from grader.model.names import path_parts

Scorer = Callable[[Attempt, Suite, tuple[Outcome, ...]], Result]

# It neither speaks nor ends, so a judge in a dialogue with it has nothing to stumble on.
_MUTE = "import signal, sys; sys.stdin.buffer.read(); signal.pause()"
_MUTE_SECONDS = 0.5  # as its time limit, which ends its silence after 2 s
_OTHER_OUTPUTS = (b"", b"1\n", b"1 1 1\n" * 100)
_PRINTING = """\
import os, sys
sys.stdout.buffer.write({output!r})
for name, data in {files!r}.items():
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    with open(name, "wb") as file:
        file.write(data)
"""


def with_blame(result: Result, suite: Suite, dispatcher: Dispatcher, score: Scorer) -> Result:
    """The result, marked as `provoked` unless the judge would have failed anyway."""
    case, _ = _first_undecided(result)
    for reference in suite.event.references:
        job = suite.job(reference)
        # The judge may have broken since the cache last saw it work.
        (now,) = dispatcher.submit(replace(job, cases=(case,), bypass_cache=True)).result()
        if now.excused().verdict in (Verdict.UNAVAILABLE, Verdict.COMPILE_ERROR):
            continue
        if now.verdict is Verdict.JUDGE_ERROR:
            return result
        # A package's scores can also be at fault only in their sum.
        outcomes = suite.complete(dispatcher.submit(job).result())
        whole = score(Attempt(None, suite.event.name, reference), suite, outcomes)
        return replace(result, provoked=not any(each.checker_failed for each in whole.outcomes))
    return replace(result, provoked=not _seems_broken(result, suite, dispatcher))


def _first_undecided(result: Result) -> tuple[Case, Outcome]:
    return next((case, outcome) for case, outcome in result.judged() if outcome.verdict.undecided)


def _seems_broken(result: Result, suite: Suite, dispatcher: Dispatcher) -> bool:
    """Whether a judge with no reference fails on a right output, or alike on any output."""
    case, failure = _first_undecided(result)
    answer = case.answer.read() if case.answer else b""
    if suite.rules.is_interactive:
        sources, suite = [_MUTE], suite.with_time_limit(_MUTE_SECONDS)
    elif suite.rules.checker and answer.strip() and not (case.hidden or case.example):
        # Only a package's sample answer has to be a right output. Any other may be a mere note.
        return _outcome_of(_printing(answer, case), case, suite, dispatcher).checker_failed
    elif suite.rules.judges_files and not case.answer_files:
        return False  # no stand-in could know which files to write
    else:
        sources = [_printing(each, case) for each in dict.fromkeys([answer, *_OTHER_OUTPUTS])]

    def tried_on(case: Case) -> Iterator[Outcome]:
        return (_outcome_of(source, case, suite, dispatcher) for source in sources)

    # Stand-ins that it fails on even where it could judge the entry show only that it is fussy.
    judged = next((each for each, outcome in result.judged() if outcome.verdict.conclusive), None)
    if judged and all(each.checker_failed for each in tried_on(judged)):
        return False
    return all(each.checker_failed and each.message == failure.message for each in tried_on(case))


def _printing(output: bytes, case: Case) -> str:
    files = {"/".join(path_parts(name)): data.read() for name, data in case.answer_files.items()}
    return _PRINTING.format(output=output, files=files)


def _outcome_of(source: str, case: Case, suite: Suite, dispatcher: Dispatcher) -> Outcome:
    # It stands in for nobody's entry, so the event's rules on languages and code do not bind it.
    event = replace(suite.event, includes={}, admission=Admission())
    only_that_case = replace(suite, event=event, cases=(case,), bypass_cache=True)
    job = only_that_case.job(Program.of_source("answer.py", "python", source))
    (outcome,) = dispatcher.submit(job).result()
    return outcome
