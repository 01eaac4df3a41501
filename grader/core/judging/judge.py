"""The judging service. Any thread may hand it an attempt, and gets a future of the result."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from contextvars import copy_context
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.core.judging.answering import start_suite
from grader.core.judging.blame import with_blame
from grader.core.judging.deriving import Deriver, Deriving
from grader.core.judging.scoring import score, untimely
from grader.core.judging.suites import Suite, check_written
from grader.core.judging.timing import Timed, clear_outcomes
from grader.core.judging.tree.graders import ask_grader
from grader.core.loading import EventPlugin, Plugins
from grader.core.ranking.rulings import as_ruled
from grader.core.ranking.standings import with_standings
from grader.core.running.building import Compiled
from grader.core.scheduling.bookkeeper import Steps, result_of
from grader.core.scheduling.dispatch import Dispatcher
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.scheduler import places_for
from grader.core.scheduling.stopwatch import Stopwatch
from grader.core.scheduling.turns import OWNER, Owner, acting_for
from grader.core.scheduling.worker import Worker
from grader.model import (
    Attempt,
    Contest,
    Event,
    LimitOrigin,
    Limits,
    Outcome,
    Program,
    Report,
    Result,
    Spool,
)

if TYPE_CHECKING:
    from grader.core.judging.recorder import Recorder


class Judge:
    """Judges one contest, inside `open_judge`. On a cluster it has no `worker` or `host`."""

    def __init__(
        self,
        contest: Contest,
        plugins: Plugins,
        events: Mapping[str, EventPlugin],
        dispatcher: Dispatcher,
        worker: Worker | None,
        notify: Callable[[str], None],
        deriving: Deriving,
    ) -> None:
        self.contest, self.plugins, self.events = contest, plugins, events
        self.dispatcher, self.worker = dispatcher, worker
        self.sandbox, self.host = dispatcher.pool.sandbox, worker.host if worker else None
        self.width = dispatcher.pool.width  # the programs that run at once
        self.recorder: Recorder | None = None
        self.deriving = deriving
        self.put_off: set[str] = set()  # the events whose limits are still to be derived
        self._notify = notify
        self._spool = Spool()
        # They only wait for jobs, and on a server none may have to wait for another's.
        self._scorers = ThreadPoolExecutor(2 * places_for(self.width))
        self._suites: dict[str, Suite] = {}
        self._locks = {name: Lock() for name in events}

    def suite(self, event: str, *, retimed: bool = False) -> Suite:
        """An event's cases. The first call waits while a reference answers the generated ones.

        It also derives the time limit, if the event has none, or has no given one and is `retimed`.
        """
        with self._locks[event]:
            if event not in self._suites:
                self._suites[event] = self._start_suite(event, retimed)()
            return self._suites[event]

    def suites(self) -> dict[str, Suite]:
        """Every event's cases. Their references answer side by side."""
        with ExitStack() as stack:
            for lock in self._locks.values():
                stack.enter_context(lock)
            wanted = [event for event in self.contest.events if event not in self._suites]
            started = {event: self._start_suite(event, retimed=False) for event in wanted}
            self._suites.update((event, finish()) for event, finish in started.items())
            return dict(self._suites)

    def suite_for(self, variant: Event, seed: str | None) -> Suite:
        """The cases of a variant of one of the events, such as its public part."""
        return self._start_variant(variant, seed)()

    def submit(
        self,
        attempt: Attempt,
        suite: Suite | None = None,
        *,
        evidence: Iterable[str] = (),
        stopwatch: Stopwatch | None = None,
    ) -> Future[Result]:
        """Judge an attempt on its event's cases, or on those of `suite`.

        On the cases that `evidence` names, a failure keeps what the program printed.
        """
        cases = suite or self.suite(attempt.event)
        if unrun := untimely(attempt):
            known: Future[Result] = Future()
            known.set_result(self.score(attempt, cases, (unrun,) * len(cases.cases)))
            return known
        running = self.dispatcher.submit(cases.job(attempt.program, evidence), stopwatch)

        def steps(owner: Owner | None) -> Steps[Result]:
            outcomes = cases.complete((yield from result_of(running)))
            return (yield from self.concluded(attempt, cases, outcomes, owner))

        result = self.dispatcher.follow(steps(OWNER.get()))
        result.add_done_callback(lambda _: running.cancel())
        return result

    def submit_entry(self, attempt: Attempt, stopwatch: Stopwatch | None = None) -> Future[Result]:
        """Judge one of the contest's own entries. Where there is a record, that has the say."""
        if self.recorder:
            return self.recorder.submit(attempt, stopwatch)
        return self.submit(attempt, stopwatch=stopwatch)

    def results(self, attempts: Iterable[Attempt], suite: Suite | None = None) -> list[Result]:
        """Judge attempts side by side, and wait for them all."""
        # Making a suite waits for a job, so it cannot be left until the jobs are held back.
        with_suites = [(attempt, suite or self.suite(attempt.event)) for attempt in attempts]
        with self.together():
            futures = [self.submit(attempt, cases) for attempt, cases in with_suites]
        return [future.result() for future in futures]

    def run(self, job: Job) -> Future[tuple[Outcome, ...]]:
        """A program's outcomes, with no score, for one that is nobody's attempt."""
        return self.dispatcher.submit(job)

    def build(self, program: Program) -> Future[Compiled | Outcome]:
        """What building it leaves, or else the outcome that all of its cases would get."""
        return self.dispatcher.compile(program)

    def together(self) -> AbstractContextManager[None]:
        """What is submitted within it starts afterwards, and is shared out evenly."""
        return self.dispatcher.together()

    def report(self, references: Iterable[Result], results: Iterable[Result]) -> Report:
        results = as_ruled(results, self.contest)
        events = {name: suite.event for name, suite in self._suites.items()}
        report = Report(
            contest=replace(self.contest, events={**self.contest.events, **events}),
            sandbox=self.sandbox,
            executed=self.dispatcher.executed,
            cached=self.dispatcher.cached,
            references=tuple(references),
            results=results,
            standings=(),
        )
        return with_standings(report)

    def limits(self, event: Event, language: str) -> Limits:
        """An event's limits, as they hold in a language."""
        return self.plugins.languages[language].limits(event.rules.limits)

    def timed(self, program: Program, result: Result) -> Timed:
        return Timed(program, result, self.plugins.languages[program.language].time_factor)

    def carry_over(self, run: Timed, suite: Suite) -> None:
        """Spare a second run of each case whose outcome under the suite's lower limit is clear."""
        known, job = clear_outcomes(run, suite.rules.limits.time), suite.job(run.program)
        cases = tuple(case for case in job.cases if case.name in known)
        self.dispatcher.tell(replace(job, cases=cases), [known[case.name] for case in cases])

    def close(self) -> None:
        """Give up whatever is unfinished."""
        self.dispatcher.close()
        self._scorers.shutdown()

    def concluded(
        self,
        attempt: Attempt,
        suite: Suite,
        outcomes: tuple[Outcome, ...],
        owner: Owner | None,
        *,
        provoked: bool = False,
    ) -> Steps[Result]:
        """Score it, and if the event's judge failed on it, find whose fault that is."""

        def aside(work: Callable[[], Result]) -> Steps[Result]:
            """For work that waits for further jobs, as the dispatcher's own thread cannot."""
            with acting_for(owner):
                return result_of(self._scorers.submit(copy_context().run, work))

        scoring = partial(self.score, attempt, suite, outcomes)
        result = (yield from aside(scoring)) if suite.has_grader else scoring()
        if not (result.contestant and result.only_checker_failed):
            return result
        if provoked:
            return replace(result, provoked=True)
        return (yield from aside(partial(with_blame, result, suite, self.dispatcher, self.score)))

    def score(self, attempt: Attempt, suite: Suite, outcomes: tuple[Outcome, ...]) -> Result:
        if attempt.contestant is None:
            outcomes = tuple(outcome.excused() for outcome in outcomes)
        language = self.plugins.languages[attempt.program.language]
        answer = self.recorder.answer if self.recorder and attempt.contestant else self.answer
        return score(suite, attempt, language, outcomes, partial(ask_grader, answer))

    def answer(self, job: Job) -> Outcome:
        """Wait for a job of one case."""
        (outcome,) = self.run(job).result()
        return outcome

    def _start_suite(self, event: str, retimed: bool) -> Callable[[], Suite]:
        whole = self.contest.events[event]
        check_written(whole, self.events[event], self.plugins)
        origin, deriver = whole.timing.origin, Deriver(self, whole, self._notify)
        changed = deriver.changed_runtimes()
        if self.deriving is Deriving.PUT_OFF and (changed or origin is LimitOrigin.PENDING):
            self.put_off.add(event)
            return self._start_variant(whole, self.contest.seed)
        if changed:
            since = f"the runtime of {', '.join(changed)} has changed"
            self._notify(f"The time limit of {event} is derived again, since {since}.")
        again = bool(changed) or (retimed and origin is not LimitOrigin.GIVEN)
        if again or origin is LimitOrigin.PENDING:
            return partial(deriver.suite, again=again, is_asked_for=retimed)
        return self._start_variant(whole, self.contest.seed)

    def _start_variant(self, variant: Event, seed: str | None) -> Callable[[], Suite]:
        return start_suite(variant, self.events[variant.name], seed, self.dispatcher, self._spool)
