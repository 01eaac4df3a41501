"""Finds accepted entries that are wrong, by running them on inputs that the event has never had."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from itertools import count

from msgspec.structs import replace

from grader.errors import GradeError
from grader.grading import Judge, Stops, Suite, program_key
from grader.model import Attempt, Batch, Case, Outcome, Verdict
from grader.plugins.audit.findings import Coverage, Escape, Shrinker

MOST_INPUTS = 500  # for an event; a search that finds nothing in these ends early
_FIRST_ROUND, _LARGEST_ROUND = 10, 80  # inputs; small at first, so that every entry gets some

Running = dict[Future[tuple[Outcome, ...]], tuple[bytes, Suite]]


class EscapeSearch:
    """The search in one event. Attempts that are the same program are run once."""

    def __init__(self, judge: Judge, suite: Suite, attempts: Sequence[Attempt]) -> None:
        self._judge, self._suite, self._count = judge, suite, len(attempts)
        self._programs: dict[bytes, list[Attempt]] = {}
        for attempt in attempts:
            self._programs.setdefault(program_key(attempt.program), []).append(attempt)
        self._passed = dict.fromkeys(self._programs, 0)  # of those that have not failed
        self._seen = {case.input_digest for case in suite.cases}
        self._drawn = 0
        self.caught: dict[bytes, Suite] = {}  # each with the one case that it failed
        has_generator = judge.events[suite.event.name].has("grader_generate")
        self._obstacle = "" if has_generator else "it has no generator"

    @property
    def is_over(self) -> bool:
        return bool(self._obstacle) or not self._passed or self._drawn >= MOST_INPUTS

    @property
    def coverage(self) -> Coverage:
        inputs = min(self._passed.values(), default=len(self._seen) - len(self._suite.cases))
        return Coverage(self._count, inputs, self._obstacle)

    def start_round(self, number: int) -> Running:
        fresh = self._fresh_cases(number)
        if not fresh.cases:
            return {}
        short = replace(fresh, stops=Stops.at_first_failure(fresh.cases))
        jobs = {key: short.job(self._programs[key][0].program) for key in self._passed}
        submit = self._judge.run
        return {submit(job): (key, fresh) for key, job in jobs.items()}

    def note(self, key: bytes, fresh: Suite, outcomes: Sequence[Outcome]) -> None:
        """Record how one program did in a round. Its first failure ends its search."""
        for case, outcome in zip(fresh.cases, outcomes, strict=True):
            if outcome.verdict is Verdict.ACCEPTED:
                self._passed[key] += 1
            elif outcome.verdict.failed and not outcome.verdict.undecided:
                del self._passed[key]
                self.caught[key] = replace(fresh, cases=(case,))
                return

    def escapes(self, shrink: Shrinker, seconds: float) -> Iterator[Escape]:
        """The failures, each shrunk for `seconds`. One that does not come again is left out."""
        for key, suite in self.caught.items():
            attempt, (case,) = self._programs[key][0], suite.cases
            result = self._judge.submit(
                replace(attempt, received=None), suite, evidence=[case.name]
            ).result()
            if result.undecided or not result.failures():
                continue
            found = shrink(self._judge, self._suite, attempt.program, result, seconds)
            if not (found and found[0].input_size <= case.input_size):
                found = case, result.outcomes[0]
            yield from (Escape(each, *found) for each in self._programs[key])

    def _fresh_cases(self, number: int) -> Suite:
        """A round's new inputs, with their answers.

        Every audit of a contest draws the same ones, so the cache lets a second one get further.
        """
        event = self._suite.event
        groups = list(dict.fromkeys([*(each.group for each in event.batches), *event.points]))
        wanted = min(_FIRST_ROUND << number, _LARGEST_ROUND, MOST_INPUTS - self._drawn)
        self._drawn += wanted
        batches = tuple(Batch(group, -(-wanted // len(groups))) for group in groups)
        seed = f"audit {number} {self._judge.contest.seed}"
        try:
            suite = self._judge.suite_for(replace(event, batches=batches), seed)
        except GradeError as error:
            self._obstacle = str(error)
            return replace(self._suite, cases=())
        drawn = suite.cases[len(event.cases) :]
        if all(case.name in suite.unanswered for case in drawn):
            self._obstacle = suite.unanswered[drawn[0].name].message
        answered = (case for case in drawn if case.name not in suite.unanswered)
        return replace(suite, cases=tuple(filter(self._is_new, answered)), unanswered={})

    def _is_new(self, case: Case) -> bool:
        is_new = case.input_digest not in self._seen
        self._seen.add(case.input_digest)
        return is_new


def search_all(searches: Sequence[EscapeSearch], seconds: float) -> None:
    """Search all the events side by side, a round at a time, until the time is up."""
    deadline = time.monotonic() + seconds
    for number in count():
        active = [each for each in searches if not each.is_over]
        if not active or time.monotonic() >= deadline:
            return
        rounds = [(each, each.start_round(number)) for each in active]
        wait([f for _, running in rounds for f in running], max(deadline - time.monotonic(), 0))
        for each, running in rounds:
            for future, (key, fresh) in running.items():
                if not future.cancel():
                    each.note(key, fresh, future.result())
