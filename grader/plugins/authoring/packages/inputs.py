"""Runs a package's input validators on its cases, and on the inputs that they should refuse."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from grader.grading import Job, Judge, Stops, tool_rules
from grader.model import (
    Case,
    Event,
    Finding,
    InputValidator,
    Level,
    Outcome,
    Validation,
    Verdict,
)
from grader.text import plural


class _Run(NamedTuple):
    name: str
    cases: Sequence[Case]  # as the validator is given them
    distinct: Sequence[Case]
    outcomes: Future[tuple[Outcome, ...]]

    def by_case(self) -> dict[str, Outcome]:
        digests = (case.input_digest for case in self.distinct)
        known = dict(zip(digests, self.outcomes.result(), strict=True))
        return {case.name: known[case.input_digest] for case in self.cases}


class InputChecks:
    """The runs of the input validators. They start at once, and `findings` waits for them."""

    def __init__(self, judge: Judge, event: Event) -> None:
        self._event = event
        self._valid = (*event.cases, *event.validator_tests.valid_inputs)
        self._unreadable: list[Finding] = []
        self._runs: list[_Run] = []
        for validator in event.input_validators:
            if validator.program is None:
                continue
            name = PurePath(validator.program.file).name
            try:
                self._runs.append(self._start(judge, name, validator))
            except ValueError as error:
                self._unreadable.append(Finding(Level.FAIL, f"{name} cannot be read: {error}"))

    def findings(self) -> Iterator[Finding]:
        yield from self._unreadable
        if not self._event.input_validators:
            yield Finding(Level.NOTE, "no input validator checks the inputs")
        refused: set[str] = set()
        all_ran = 0 < len(self._runs) == len(self._event.input_validators)
        for run in self._runs:
            outcomes = run.by_case()
            refused |= {name for name, outcome in outcomes.items() if outcome.verdict.failed}
            all_ran &= not any(outcome.general for outcome in outcomes.values())
            on_cases = {case.name: outcomes[case.name] for case in self._valid}
            yield self._finding(run.name, on_cases)
        invalid = [case.name for case in self._event.validator_tests.invalid_inputs]
        if invalid and all_ran:
            missed = [name for name in invalid if name not in refused]
            for name in missed:
                yield Finding(Level.FAIL, f"no input validator refuses {name}")
            if not missed:
                count = plural(len(invalid), "invalid input")
                yield Finding(Level.OK, f"refused, as they should be: {count}")

    def _start(self, judge: Judge, name: str, validator: InputValidator) -> _Run:
        cases = [
            Case(case.name, case.data, environment=validator.environment(case))
            for case in (*self._valid, *self._event.validator_tests.invalid_inputs)
        ]
        distinct = tuple({case.input_digest: case for case in cases}.values())
        rules = replace(tool_rules(Validation()), checker=validator.checker)
        job = Job(rules, validator.runnable(), distinct, stops=Stops.never())
        return _Run(name, cases, distinct, judge.run(job))

    @staticmethod
    def _finding(validator: str, outcomes: dict[str, Outcome]) -> Finding:
        failures = [(name, each) for name, each in outcomes.items() if each.verdict.failed]
        if not failures:
            return Finding(Level.OK, f"{validator} accepts every input")
        name, first = failures[0]
        if first.general:
            level = Level.NOTE if first.verdict is Verdict.UNAVAILABLE else Level.FAIL
            return Finding(level, f"{validator} was not run: {first.message}")
        more = f" and {len(failures) - 1:,} more" if len(failures) > 1 else ""
        return Finding(Level.FAIL, f"{validator} refuses {name}{more}: {first.message}")
