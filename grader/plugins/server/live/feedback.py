"""What a contestant is told of a result, as far as the contest's `feedback` allows."""

from contextlib import ExitStack
from threading import Lock

import click
from msgspec import Struct
from msgspec.structs import replace

from grader.core.feedback.checking import Check
from grader.core.feedback.hints import with_hints
from grader.core.feedback.redaction import for_contestant
from grader.core.feedback.shrinking import smallest_failure
from grader.core.feedback.witnessing import witness
from grader.core.judging.judge import Judge
from grader.core.judging.suites import Suite
from grader.core.reports.entry import feedback
from grader.core.reports.entry.exhibits import Exhibit
from grader.core.reports.entry.feedback_json import brief_run_fields
from grader.model import Attempt, Case, Feedback, Outcome, Program, Result, Verdict
from grader.text import shorten

WIDTH = 80
_NOT_YOUR_FAULT = "it could not be judged, which is not your fault; the jury can see why"
_SHRINK_SECONDS = 5
_LONGEST_TEXT, _LISTED = 2000, 10


class Told(Struct, frozen=True):
    """The feedback on one result, in excerpts. Of a hidden case, only the number and verdict."""

    text: str = ""  # what `grade check` would print below its first line
    note: str = ""
    hint: str = ""
    exhibits: tuple[Exhibit, ...] = ()
    failures: tuple[tuple[Case, Outcome], ...] = ()  # the first few
    failed: int = 0
    not_run: int = 0
    smallest: dict[str, object] | None = None


class FeedbackWriter:
    def __init__(self) -> None:
        self._shrinking = Lock()  # Hypothesis keeps its settings for the whole process

    def tell(self, judge: Judge, suite: Suite, attempt: Attempt, result: Result) -> Told:
        level, is_check = judge.contest.feedback, suite is not judge.suite(attempt.event)
        if is_check or result.verdict is Verdict.COMPILE_ERROR:  # neither meets a hidden case
            level = Feedback.PUBLIC
        if result.unjudged:  # its messages are about this machine or a plugin's code
            return told_only(_NOT_YOUR_FAULT)
        if level is Feedback.VERDICT or result.verdict in (Verdict.ACCEPTED, Verdict.LATE):
            note = for_contestant(result, level).note
            return told_only(note) if note else Told()
        (result,) = with_hints(judge, [result], {attempt.event: suite})
        smallest = None
        if level is Feedback.FULL:
            smallest = self.smallest(judge, suite, attempt.program, result, _SHRINK_SECONDS)
        result = _without_our_trouble(for_contestant(_with_evidence(judge, suite, attempt, result)))
        check = Check(replace(suite.event, withheld=()), result, smallest, judge.report([], []))
        listed = result.failures() if feedback.lists_cases(result) else []
        return Told(
            text=click.unstyle(feedback.render(check, WIDTH)).partition("\n\n")[2],
            note=result.note,
            hint=result.hint,
            exhibits=tuple(feedback.exhibits(check, WIDTH)),
            failures=tuple((case, replace(each, evidence=None)) for case, each in listed[:_LISTED]),
            failed=len(listed),
            not_run=feedback.cases_not_run(result),
            smallest=_excerpts(brief_run_fields(*smallest)) if smallest else None,
        )

    def smallest(
        self, judge: Judge, suite: Suite, program: Program, result: Result, seconds: float
    ) -> tuple[Case, Outcome] | None:
        """The smallest failing input. In a rush it is left out, since a verdict matters more."""
        with ExitStack() as stack:
            if not self._shrinking.acquire(timeout=seconds):
                return None
            stack.callback(self._shrinking.release)
            return smallest_failure(judge, suite, program, result, seconds)


def run_again(judge: Judge, suite: Suite, attempt: Attempt, case: Case, was: Outcome) -> Outcome:
    """A failure with what the program printed.

    If it does not fail alike this time, the outcome that counted is given as it was.
    """
    if was.verdict.undecided or was.verdict in (Verdict.TIME_LIMIT, Verdict.LATE):
        return was
    outcome = witness(judge, suite, attempt.program, case)
    return replace(was, evidence=outcome.evidence) if outcome.verdict is was.verdict else was


def _with_evidence(judge: Judge, suite: Suite, attempt: Attempt, result: Result) -> Result:
    outcomes = list(result.outcomes)
    for place, case in enumerate(suite.cases):
        verdict = outcomes[place].verdict
        if verdict is Verdict.COMPILE_ERROR or (verdict.failed and not case.hidden):
            outcomes[place] = run_again(judge, suite, attempt, case, outcomes[place])
            break
    return replace(result, outcomes=tuple(outcomes))


def _without_our_trouble(result: Result) -> Result:
    outcomes = (
        Outcome(each.verdict) if each.verdict.undecided else each for each in result.outcomes
    )
    return replace(result, outcomes=tuple(outcomes))


def told_only(note: str) -> Told:
    return Told(text=f"  {note}\n", note=note)


def _excerpts(run: dict[str, object]) -> dict[str, object]:
    return {
        key: shorten(text, _LONGEST_TEXT) if isinstance(text, str) else text
        for key, text in run.items()
    }
