"""Runs one case again to see what the program prints, which the cache does not keep."""

from msgspec.structs import replace

from grader.core.judging.judge import Judge
from grader.core.judging.suites import Suite
from grader.model import Case, Outcome, Program


def witness(judge: Judge, suite: Suite, program: Program, case: Case) -> Outcome:
    """The outcome of a fresh run, with its evidence. It is not cached, so it changes no verdict."""
    if case.name in suite.unanswered:
        return suite.unanswered[case.name]
    job = replace(suite.job(program, [case.name]), cases=(case,), witnessed=True)
    (outcome,) = judge.dispatcher.submit(job).result()
    return outcome
