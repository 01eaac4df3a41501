"""Finds a smallest input on which a program fails, by steering the event's own generator."""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random

from grader.checkers.verdicts import CaseCheck
from grader.errors import GradeError
from grader.execution.host import Host
from grader.execution.runner import CompileError, open_runner
from grader.judging.suites import generate, illegality, with_answer
from grader.languages.base import Unavailable
from grader.model import Case, Event, Outcome, Program, Result, Verdict
from grader.sandbox.values import SandboxError

_SHRINKABLE = (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR)
_TRIES = 300


class _OutOfTime(BaseException):
    """Hypothesis lets this through, where it would take an Exception for a failure to shrink."""


class _Failed(Exception):
    pass


def smallest_failure(
    host: Host, event: Event, program: Program, result: Result, seconds: float
) -> tuple[Case, Outcome] | None:
    """The search has a fixed seed of its own, and passes over any input that a hidden case has."""
    plugin, deadline = host.events[event.name], time.monotonic() + seconds
    groups = dict.fromkeys(c.group for c, o in result.failures() if o.verdict in _SHRINKABLE)
    reference = next((r for r in event.references if host.runtime(r.language)), None)
    if not (groups and reference and plugin.has("grader_generate") and seconds):
        return None
    passed_over = {case.input.strip() for case in result.cases if case.hidden}
    failures: dict[str, tuple[Case, Outcome]] = {}
    with (
        suppress(_OutOfTime, GradeError, CompileError, Unavailable, SandboxError),
        open_runner(host, event.rules, reference) as right,
        open_runner(host, event.rules, program) as wrong,
    ):

        def fails(rng: Random, group: str) -> bool:
            if time.monotonic() > deadline:
                raise _OutOfTime
            text = generate(plugin, rng, group)
            if text not in failures and text.strip() not in passed_over:
                passed_over.add(text.strip())
                if not illegality(plugin, text) and (
                    found := judge(Case("smallest", text, None, group))
                ):
                    failures[text] = found
            return text in failures

        def judge(case: Case) -> tuple[Case, Outcome] | None:
            answer = CaseCheck(host, event.rules, right, case, answering=True).outcome()
            if answer.verdict is not Verdict.ACCEPTED:
                return None
            case = with_answer(case, answer)
            outcome = CaseCheck(host, event.rules, wrong, case).outcome(evidence=True)
            return (case, outcome) if outcome.verdict in _SHRINKABLE else None

        for group in groups:
            if not failures:
                _search(fails, group)
    # The shrinker tries only inputs simpler than its best so far, so the last is the simplest.
    return next(reversed(failures.values()), None)


def _search(fails: Callable[[Random, str], bool], group: str) -> None:
    from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings, strategies
    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.errors import HypothesisException

    @seed(0)
    @settings(
        max_examples=_TRIES,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(strategies.randoms(use_true_random=False))
    def passes(rng: Random) -> None:
        with suppress(GradeError):  # a generator may stumble on the extreme draws that it gets here
            if fails(rng, group):
                raise _Failed

    with tempfile.TemporaryDirectory(prefix="grade-") as home:
        set_hypothesis_home_dir(home)  # or it leaves .hypothesis/ in the user's folder
        try:
            with suppress(_Failed, HypothesisException):
                passes()
        finally:
            set_hypothesis_home_dir(None)
