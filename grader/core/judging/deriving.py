"""Gives an event the time limit that its solutions call for, and keeps that for later runs."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.core.contest.time_limits import keep_limit
from grader.core.judging.suites import Suite
from grader.core.judging.timing import (
    GENEROUS_LIMIT,
    Timed,
    limit_below,
    limit_for,
    slow_solutions,
    slowest,
    start_timing,
    time_needed,
)
from grader.core.scheduling.stops import Stops
from grader.files.reading import shown
from grader.model import Attempt, Event, LimitOrigin
from grader.model.solutions import Derivation

if TYPE_CHECKING:
    from grader.core.judging.judge import Judge


class Deriving(Enum):
    """What a judge does about a time limit that is due to be derived."""

    KEPT = auto()
    TRIED = auto()  # it is used, and not written down
    PUT_OFF = auto()


class Deriver:
    """Derives the limit of one event."""

    def __init__(self, judge: Judge, event: Event, notify: Callable[[str], None]) -> None:
        self._judge, self._event, self._notify = judge, event, notify

    def changed_runtimes(self) -> list[str]:
        """The languages of its solutions that now run on something else than its limit rests on."""
        if not (derivation := self._event.timing.derivation):
            return []
        runtimes = self._runtimes()
        return [name for name in runtimes if runtimes[name] != derivation.runtimes.get(name)]

    def suite(self, *, again: bool, is_asked_for: bool) -> Suite:
        """Its cases under a new limit, or under the one that it had if none can be derived."""
        judge, event = self._judge, self._event
        generous = judge.suite_for(event.with_time_limit(GENEROUS_LIMIT), judge.contest.seed)
        started = start_timing(replace(generous, bypass_cache=again), judge.submit)
        runs = [judge.timed(program, future.result()) for program, future in started]
        derivation, slow_runs = self._derivation(generous, runs)
        if derivation:
            if not is_asked_for and (earlier := event.timing.derivation):
                derivation = replace(derivation, first=earlier.first or earlier.seconds)
            timing = replace(event.timing, origin=LimitOrigin.DERIVED, derivation=derivation)
            event = replace(event.with_time_limit(self._kept(derivation, again)), timing=timing)
        suite = judge.suite_for(event, judge.contest.seed)
        # A run that ran out of time tells nothing about a higher limit, such as the file's own.
        is_as_derived = derivation and suite.rules.limits.time <= derivation.seconds
        for run in (*runs, *(slow_runs if is_as_derived else ())):
            judge.carry_over(run, suite)
        return suite

    def _derivation(
        self, generous: Suite, runs: Sequence[Timed]
    ) -> tuple[Derivation | None, list[Timed]]:
        """With the runs of the solutions that should be too slow."""
        event = self._event
        if (needed := time_needed(event, runs)) is None:
            self._give_up(f"no right solution of {event.name} passes here")
            return None, []
        limit = limit_for(event.timing, needed)
        slow_runs = self._slow_runs(generous.with_time_limit(limit))
        passing = [
            (slowest(run.result) / run.factor, run.program.file)
            for run in slow_runs
            if run.result.cases and not run.result.failures()
        ]
        if not passing:
            return Derivation(limit, self._runtimes()), slow_runs
        return self._lowered(*min(passing), needed), []

    def _lowered(self, seconds: float, file: str, needed: float) -> Derivation | None:
        """For a solution that should be too slow, and passes in so many seconds."""
        if (lower := limit_below(self._event.timing, seconds, needed)) is None:
            self._give_up(f"{file} should be too slow, but takes only {seconds:.2f} s")
            return None
        if lower < needed:
            self._notify(
                f"Warning: {file} should be too slow, but takes {seconds:.2f} s, where a right "
                f"solution needs {needed:.2f} s. That one fails on this machine."
            )
        return Derivation(lower, self._runtimes(), is_lowered=True)

    def _slow_runs(self, suite: Suite) -> list[Timed]:
        judge, suite = self._judge, replace(suite, stops=Stops(at_timeout=True))
        started = [
            (program, judge.submit(Attempt(None, suite.event.name, program), suite.only(paths)))
            for program, paths in slow_solutions(suite.event)
        ]
        return [judge.timed(program, future.result()) for program, future in started]

    def _runtimes(self) -> dict[str, str]:
        """The name and size of each one's program, which an upgrade changes and a move does not."""
        event, worker, found = self._event, self._judge.worker, {}
        programs = [each.program for each in event.solutions if each.program] or event.references
        for name in sorted({program.language for program in programs}):
            runs_as = event.admission.runs_as.get(name, name)
            if worker and (runtime := worker.host.runtime(runs_as)):
                program = Path(runtime.program).resolve()
                found[name] = f"{program.name}, {program.stat().st_size} bytes"
        return found

    def _give_up(self, cause: str) -> None:
        timing = self._event.timing
        if timing.file:
            self._notify(
                f"Warning: {cause}, so no time limit can be derived. "
                f"{self._event.name} has {self._event.rules.limits.time:g} s for now; to set one, "
                f"write `{timing.key}: SECONDS` in {shown(timing.file)}."
            )

    def _kept(self, derivation: Derivation, again: bool) -> float:
        """Write a derived limit down, and return the one that now stands in the file."""
        event, seconds = self._event, derivation.seconds
        if self._judge.deriving is Deriving.TRIED:
            return seconds
        assert event.timing.file
        file = shown(event.timing.file)
        try:
            seconds = keep_limit(event.timing, derivation, replacing=again)
        except OSError as error:
            derived = f"the time limit of {event.name} is {seconds:g} s for this run only"
            self._notify(f"Warning: {derived}, since {file} cannot be written: {error.strerror}")
        else:
            self._notify(f"Derived a time limit of {seconds:g} s for {event.name}; see {file}.")
        return seconds
