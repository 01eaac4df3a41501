"""Runs one case again to see what the program prints, which the cache does not keep."""

from msgspec.structs import replace

from grader.core.judging.judge import Judge
from grader.core.judging.suites import Suite
from grader.model import Attempt, Case, Outcome, Program, Verdict


def rerun(judge: Judge, suite: Suite, program: Program, case: Case) -> Outcome:
    """The outcome of a fresh run, with its evidence. It is not cached, so it changes no verdict."""
    if case.name in suite.unanswered:
        return suite.unanswered[case.name]
    job = replace(suite.job(program, [case.name]), cases=(case,), is_rerun=True)
    (outcome,) = judge.run(job).result()
    return outcome


def with_evidence(
    judge: Judge, suite: Suite, attempt: Attempt, case: Case, was: Outcome
) -> Outcome:
    """A failure with what the program printed.

    If it does not fail alike this time, the outcome that counted is given as it was.
    """
    if was.verdict.undecided or was.verdict in (Verdict.TIME_LIMIT, Verdict.LATE):
        return was
    outcome = rerun(judge, suite, attempt.program, case)
    return replace(was, evidence=outcome.evidence) if outcome.verdict is was.verdict else was
