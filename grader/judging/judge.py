"""The judging service. Any thread may hand it an attempt, and gets a future of the result."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from threading import Lock

from msgspec.structs import replace

from grader.files.reading import shown
from grader.formats.time_limits import keep_limit
from grader.judging.scoring import lateness, score
from grader.judging.suites import Suite, check_written, start_suite
from grader.judging.timing import GENEROUS_LIMIT, Timed, carry_over, derived_limit, start_timing
from grader.judging.tree.graders import ask_grader
from grader.model import (
    Attempt,
    Contest,
    Event,
    LimitOrigin,
    Outcome,
    Program,
    Report,
    Result,
    Spool,
)
from grader.plugins import EventPlugin, Plugins
from grader.ranking.rulings import as_ruled
from grader.ranking.standings import standings
from grader.scheduling.dispatch import Dispatcher
from grader.scheduling.worker import Worker


class Judge:
    """Judges one contest, inside `open_judge`. `worker` is None where jobs run on a cluster."""

    def __init__(
        self,
        contest: Contest,
        plugins: Plugins,
        events: Mapping[str, EventPlugin],
        dispatcher: Dispatcher,
        worker: Worker | None,
        notify: Callable[[str], None],
    ) -> None:
        self.contest, self.plugins, self.events = contest, plugins, events
        self.dispatcher, self.worker = dispatcher, worker
        self._notify = notify
        self._spool = Spool()
        self._scorers = ThreadPoolExecutor(dispatcher.pool.width)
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
        self, attempt: Attempt, suite: Suite | None = None, *, evidence: Iterable[str] = ()
    ) -> Future[Result]:
        """Judge an attempt on its event's cases, or on those of `suite`.

        On the cases that `evidence` names, a failure keeps what the program printed.
        """
        cases = suite or self.suite(attempt.event)
        language = self.plugins.languages[attempt.program.language]
        result: Future[Result] = Future()
        grader = partial(ask_grader, self.dispatcher)
        if late := lateness(cases.event, attempt):
            result.set_result(score(cases, attempt, language, (late,) * len(cases.cases), grader))
            return result

        def conclude(outcomes: Future[tuple[Outcome, ...]]) -> None:
            with suppress(InvalidStateError):  # whoever asked has cancelled it
                if outcomes.cancelled():
                    result.cancel()
                    return
                try:
                    scored = score(
                        cases, attempt, language, cases.complete(outcomes.result()), grader
                    )
                except BaseException as error:
                    result.set_exception(error)
                else:
                    result.set_result(scored)

        # A grader's run is a job too, which the dispatcher's own thread could not wait for.
        root = cases.event.groups
        has_grader = root and any(group.grader for group in root.walk())
        running = self.dispatcher.submit(cases.job(attempt.program, evidence))
        if has_grader:
            running.add_done_callback(lambda done: self._scorers.submit(conclude, done))
        else:
            running.add_done_callback(conclude)
        result.add_done_callback(lambda _: running.cancel())
        return result

    def results(self, attempts: Iterable[Attempt], suite: Suite | None = None) -> list[Result]:
        """Judge attempts side by side, and wait for them all."""
        # Making a suite waits for a job, so it cannot be left until the jobs are held back.
        with_suites = [(attempt, suite or self.suite(attempt.event)) for attempt in attempts]
        with self.dispatcher.together():
            futures = [self.submit(attempt, cases) for attempt, cases in with_suites]
        return [future.result() for future in futures]

    def report(self, references: Iterable[Result], results: Iterable[Result]) -> Report:
        results = as_ruled(results, self.contest)
        events = {name: suite.event for name, suite in self._suites.items()}
        return Report(
            contest=replace(self.contest, events={**self.contest.events, **events}),
            sandbox=self.dispatcher.pool.sandbox,
            executed=self.dispatcher.executed,
            cached=self.dispatcher.cached,
            references=tuple(references),
            results=results,
            standings=standings(results, self.contest),
        )

    def timed(self, program: Program, result: Result) -> Timed:
        return Timed(program, result, self.plugins.languages[program.language].time_factor)

    def close(self) -> None:
        """Give up whatever is unfinished."""
        self.dispatcher.close()
        self._scorers.shutdown()

    def _start_suite(self, event: str, retimed: bool) -> Callable[[], Suite]:
        whole = self.contest.events[event]
        check_written(whole, self.events[event], self.plugins.comparisons[whole.rules.compare])
        origin = whole.timing.origin
        if origin is LimitOrigin.PENDING or (retimed and origin is not LimitOrigin.GIVEN):
            return partial(self._timed_suite, whole, retimed)
        return self._start_variant(whole, self.contest.seed)

    def _start_variant(self, variant: Event, seed: str | None) -> Callable[[], Suite]:
        return start_suite(variant, self.events[variant.name], seed, self.dispatcher, self._spool)

    def _timed_suite(self, event: Event, again: bool) -> Suite:
        generous = self.suite_for(event.with_time_limit(GENEROUS_LIMIT), self.contest.seed)
        started = start_timing(replace(generous, afresh=again), self.submit)
        runs = [self.timed(program, future.result()) for program, future in started]
        if (seconds := derived_limit(event, runs)) is not None:
            timing = replace(event.timing, origin=LimitOrigin.DERIVED)
            event = replace(event.with_time_limit(self._kept(event, seconds, again)), timing=timing)
        elif event.timing.file:
            self._notify(
                f"Warning: no right solution of {event.name} passes here, so no time limit can be "
                f"derived. It has {event.rules.limits.time:g} s for now; to set one, write "
                f"`{event.timing.key}: SECONDS` in {shown(event.timing.file)}."
            )
        suite = self.suite_for(event, self.contest.seed)
        for run in runs:
            carry_over(self.dispatcher, run, suite)
        return suite

    def _kept(self, event: Event, seconds: float, again: bool) -> float:
        """Write a derived limit down, and return the one that now stands in the file."""
        assert event.timing.file
        file = shown(event.timing.file)
        try:
            seconds = keep_limit(event.timing, seconds, replacing=again)
        except OSError as error:
            derived = f"the time limit of {event.name} is {seconds:g} s for this run only"
            self._notify(f"Warning: {derived}, since {file} cannot be written: {error.strerror}")
        else:
            self._notify(f"Derived a time limit of {seconds:g} s for {event.name}; see {file}.")
        return seconds
