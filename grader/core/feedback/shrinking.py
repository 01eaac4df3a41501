"""Finds a smallest input on which a program fails, by steering the event's own generator."""

import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from grader.core.judging.answering import answered_by
from grader.core.judging.generating import Generator, illegality
from grader.core.judging.judge import Judge
from grader.core.judging.suites import Suite
from grader.core.languages.values import Unavailable
from grader.core.loading import EventPlugin
from grader.core.sandbox.values import SandboxError
from grader.core.scheduling.jobs import Job
from grader.errors import GradeError
from grader.model import Case, Event, Outcome, Program, Result, Verdict, as_blob

_NAME = "smallest"
_SHRINKABLE = (Verdict.WRONG_ANSWER, Verdict.PARTIALLY_ACCEPTED, Verdict.RUNTIME_ERROR)
_TRIES = 300


class _OutOfTime(BaseException):
    """Hypothesis lets this through, where it would take an Exception for a failure to shrink."""


class _Failed(Exception):
    pass


def smallest_failure(
    judge: Judge, suite: Suite, program: Program, result: Result, seconds: float
) -> tuple[Case, Outcome] | None:
    """The smallest input found within `seconds` on which the program fails, with its outcome.

    The search has a fixed seed of its own, and passes over any input that a hidden case has. A
    failed public case that is smaller than what it finds is the answer instead.
    """
    deadline = time.monotonic() + seconds
    plugin, worker = judge.events[suite.event.name], judge.worker
    failures = [pair for pair in result.failures() if pair[1].verdict in _SHRINKABLE]
    if not (failures and seconds and worker and plugin.has("grader_generate")):
        return None
    usable = [each for each in suite.event.references if not worker.host.obstacle(each.language)]
    if not usable:
        return None
    reference, program = map(suite.event.completed, (usable[0], program))
    right, wrong = (judge.build(each).result() for each in (reference, program))
    if isinstance(right, Outcome) or isinstance(wrong, Outcome):
        return None
    answering = Job(suite.rules, reference, (), answering=True, compiled=right)
    judging = Job(suite.rules, program, (), evidence=frozenset([_NAME]), compiled=wrong)
    hidden = {_likeness(case) for case in result.cases if case.hidden}
    found: dict[str, tuple[Case, Outcome]] = {}
    with (
        suppress(_OutOfTime, GradeError, Unavailable, SandboxError),
        worker.open(answering) as answer,
        worker.open(judging) as try_entry,
    ):
        generator = Generator(suite.event, plugin)
        finder = _Finder(suite.event, plugin, generator, answer, try_entry, hidden, deadline, found)
        for group in dict.fromkeys(case.group for case, _ in failures):
            if not found:
                _search(finder.fails, group)
    # The shrinker tries only inputs simpler than its best so far, so the last is the simplest.
    smallest = next(reversed(found.values()), None)
    public = [pair for pair in failures if not pair[0].hidden]
    smaller = [pair for pair in public if smallest and _is_smaller(pair[0], smallest[0])]
    return min(smaller, key=lambda pair: pair[0].input_size, default=smallest)


def _is_smaller(public: Case, found: Case) -> bool:
    """Whether a public case is simpler to read than the input that was found.

    A longer input can be the simpler one, as a row of zeros is. So where the found one is at most
    twice as long, their compressed sizes decide. Of two that are as long, 15 comes before 27.
    """
    if public.input_size == found.input_size:
        return public.data.read() < found.data.read()
    if found.environment or not public.input_size < found.input_size <= 2 * public.input_size:
        return public.input_size < found.input_size
    return len(zlib.compress(public.data.read())) <= len(zlib.compress(found.data.read()))


@dataclass
class _Finder:
    """Tries drawn inputs on the entry, each at most once, and notes in `found` those it fails."""

    event: Event
    plugin: EventPlugin
    generator: Generator
    answer: Callable[[Case], Outcome]
    try_entry: Callable[[Case], Outcome]
    passed_over: set[str]
    deadline: float
    found: dict[str, tuple[Case, Outcome]]

    def fails(self, rng: Random, group: str) -> bool:
        if time.monotonic() > self.deadline:
            raise _OutOfTime
        case = self.generator.draw(rng, Case(_NAME, "", group=group))
        if (likeness := _likeness(case)) not in self.passed_over:
            self.passed_over.add(likeness)
            if not illegality(self.plugin, case):
                self._try(case)
        return case.input_digest in self.found

    def _try(self, case: Case) -> None:
        answered = self.answer(case)
        if answered.verdict is Verdict.ACCEPTED:
            case = answered_by(answered, case, self.event)
            outcome = self.try_entry(case)
            if outcome.verdict in _SHRINKABLE:
                self.found[case.input_digest] = case, outcome


def _likeness(case: Case) -> str:
    """Equal for inputs that differ only in the white space around them."""
    return Case("", as_blob(case.data.read().strip()), environment=case.environment).input_digest


def _search(fails: Callable[[Random, str], bool], group: str) -> None:
    # Hypothesis takes 130 ms to import, and an entry that passes has no use for it.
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
