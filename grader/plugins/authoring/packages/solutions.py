"""Runs the jury's solutions, and holds each to what is promised of it."""

from collections.abc import Iterator
from concurrent.futures import Future

from msgspec.structs import replace

from grader.grading import Judge, Stops, Suite, derived_limit, jury_solutions, slowest
from grader.model import Attempt, Finding, Level, Result, Solution, Verdict
from grader.plugins.authoring.packages.promises import has_its_verdict, unmet
from grader.plugins.authoring.verification import SolutionRow, first_failure, solution_row
from grader.text import plural


class SolutionChecks:
    """Runs all the solutions as it is made, which fills `rows`, `findings` and `fitting_limit`."""

    def __init__(self, judge: Judge, suite: Suite) -> None:
        self._judge, self._suite, self._event = judge, suite, suite.event
        self._with_margin = suite.with_time_limit(
            suite.rules.limits.time * max(suite.event.timing.margin, 1)
        )
        self._on_every_case = replace(suite, stops=Stops.never())
        self._slow: dict[str, Result] = {}  # under the margin, for those that should be too slow
        self.rows: list[SolutionRow] = []
        self.findings: list[Finding] = []
        results = self._results()
        for solution in jury_solutions(self._event):
            self.rows.append(self._row(solution, results.get(solution.file)))
        self.findings[:0] = self._summary()
        self.fitting_limit = self._fitting_limit(results)

    def _results(self) -> dict[str, Result]:
        """Each solution's result. One that should be too slow first runs with the margin."""
        runnable = [each for each in jury_solutions(self._event) if each.program]
        with self._judge.together():
            slow = [
                (each, self._submit(each, self._with_margin.only(each.slow_on)))
                for each in runnable
                if each.slow_on
            ]
            running = {each.file: self._as_usual(each) for each in runnable if not each.slow_on}
        for solution, future in slow:
            assert solution.program
            self._slow[solution.file] = future.result()
            run = self._judge.timed(solution.program, future.result())
            self._judge.carry_over(run, self._suite)
            running[solution.file] = self._as_usual(solution)
        return {file: future.result() for file, future in running.items()}

    def _as_usual(self, solution: Solution) -> Future[Result]:
        return self._submit(solution, self._suite if solution.verdicts else self._on_every_case)

    def _submit(self, solution: Solution, suite: Suite) -> Future[Result]:
        assert solution.program
        return self._judge.submit(Attempt(None, self._event.name, solution.program), suite)

    def _row(self, solution: Solution, result: Result | None) -> SolutionRow:
        if result is None or result.verdict is Verdict.UNAVAILABLE:
            reason = result.failures()[0][1].message if result else solution.obstacle
            self._tell(Level.NOTE, solution, f"was not run: {reason}")
            return SolutionRow(solution.file, solution.expected)
        fault = self._fault(solution, result)
        if fault:
            self._tell(Level.FAIL, solution, f"is not as expected: {fault}")
        else:
            self._note_doubts(solution, result)
        return solution_row(
            self._judge, self._event, solution.file, solution.expected, result, not fault
        )

    def _fault(self, solution: Solution, result: Result) -> str:
        if not solution.verdicts:
            return unmet(solution, result)
        if has_its_verdict(solution, result) or self._agrees_on_a_second_look(solution, result):
            return ""
        if result.verdict is Verdict.ACCEPTED:
            return "it is accepted"
        earned = f"it earns {plural(result.points, 'point')}; " if result.passes else ""
        return earned + first_failure(result)

    def _agrees_on_a_second_look(self, solution: Solution, result: Result) -> bool:
        if not result.failures() or result.verdict.undecided or result.note:
            return False
        if solution.expectations:
            every_case = self._submit(solution, self._on_every_case).result()
            if not unmet(solution, every_case):
                self._tell(
                    Level.NOTE, solution, f"meets its fault only after {first_failure(result)}"
                )
                return True
        was_too_slow = any(each.verdict is Verdict.TIME_LIMIT for each in result.outcomes)
        if solution.fast_on or not was_too_slow:
            return False
        agrees = has_its_verdict(solution, self._submit(solution, self._with_margin).result())
        if agrees:
            self._tell(Level.NOTE, solution, f"is as expected only with {self._margin_in_words()}")
        return agrees

    def _note_doubts(self, solution: Solution, result: Result) -> None:
        slow = self._slow.get(solution.file)
        if slow and not slow.failures():
            seconds = f"{slowest(slow):.2f} s"
            self._tell(
                Level.NOTE,
                solution,
                f"takes only {seconds}, so it passes with {self._margin_in_words()}",
            )
        if solution.program in self._event.references and result.failures():
            self._tell(Level.NOTE, solution, f"passes despite {first_failure(result)}")
        elif solution.program in self._event.references and result.verdict.failed:
            self._tell(
                Level.NOTE, solution, f"earns {result.points:g} of {self._event.worth:g} points"
            )

    def _margin_in_words(self) -> str:
        return f"the safety margin of {self._with_margin.rules.limits.time:g} s"

    def _tell(self, level: Level, solution: Solution, text: str) -> None:
        self.findings.append(Finding(level, f"{solution.file.removeprefix('submissions/')} {text}"))

    def _summary(self) -> Iterator[Finding]:
        ran = [row for row in self.rows if row.agrees is not None]
        if not any(row.expected == Verdict.ACCEPTED for row in ran):
            yield Finding(
                Level.FAIL, "no accepted solution runs here, so nothing shows that it can be solved"
            )
        if ran and all(row.agrees for row in ran):
            yield Finding(Level.OK, f"{plural(len(ran), 'solution')} ran, each as expected")

    def _fitting_limit(self, results: dict[str, Result]) -> float | None:
        if (derivation := self._event.timing.derivation) and derivation.is_lowered:
            return None
        runs = [
            replace(self._judge.timed(each.program, results[each.file]), paths=each.fast_on)
            for each in jury_solutions(self._event)
            if each.program and each.fast_on
        ]
        return derived_limit(self._event, runs)
