"""Asks the core for a contestant's feedback, and keeps it in a form that is cheap to serve."""

from functools import partial
from threading import Lock

import click
from msgspec import Struct
from msgspec.structs import replace

from grader.grading import (
    Exhibit,
    Feedback,
    Judge,
    Reader,
    Suite,
    Usage,
    body,
    brief_run_fields,
    exhibits,
    feedback_on,
    smallest_failure,
)
from grader.model import (
    Attempt,
    Case,
    Event,
    Evidence,
    FeedbackLevel,
    Outcome,
    Program,
    Result,
    Verdict,
)
from grader.text import cut_with_a_mark, shorten

WIDTH = 80
_SHRINK_SECONDS = 5
_LONGEST_TEXT, _LONGEST_OUTPUT = 2000, 64 << 10  # characters


class OwnRun(Struct, frozen=True):
    """What a program did with its sender's own input. Only a failure has a verdict."""

    verdict: Verdict | None
    note: str
    output: str
    stderr: str
    usage: Usage | None

    @classmethod
    def of(cls, outcome: Outcome) -> OwnRun:
        if outcome.verdict.undecided:  # its message is about the grader's machine
            return cls(
                outcome.verdict, "it could not be run, which is not your fault", "", "", None
            )
        evidence = outcome.evidence or Evidence("", "")
        verdict = outcome.verdict if outcome.verdict.failed else None
        output, stderr = _start_of(evidence.output), _start_of(evidence.errors)
        return cls(verdict, outcome.message, output, stderr, Usage.of([outcome]))


class DrawnFeedback(Struct, frozen=True):
    """Feedback with only excerpts of what was printed, since every attempt's is kept in memory."""

    feedback: Feedback | None = None  # None if working it out failed
    text: str = ""
    exhibits: tuple[Exhibit, ...] = ()
    smallest: dict[str, object] | None = None
    run: OwnRun | None = None  # in place of all else

    @classmethod
    def of(cls, event: Event, feedback: Feedback) -> DrawnFeedback:
        outcomes = tuple(replace(each, evidence=None) for each in feedback.outcomes)
        return cls(
            replace(feedback, outcomes=outcomes, shown=(), smallest=None),
            click.unstyle(body(event, feedback, WIDTH)),
            tuple(exhibits(event, feedback, WIDTH)),
            _excerpts(brief_run_fields(*feedback.smallest)) if feedback.smallest else None,
        )


class FeedbackWriter:
    def __init__(self) -> None:
        self._shrinking = Lock()  # Hypothesis keeps its settings for the whole process

    def draw(self, judge: Judge, suite: Suite, attempt: Attempt, result: Result) -> DrawnFeedback:
        is_check = suite is not judge.suite(attempt.event)  # which meets no hidden case
        level = FeedbackLevel.PUBLIC if is_check else judge.contest.feedback_on(attempt.uncounted)
        reader, shrink = Reader.REMOTE_CONTESTANT, partial(self.smallest, seconds=_SHRINK_SECONDS)
        feedback = feedback_on(judge, suite, attempt, result, reader, level, shrink)
        return DrawnFeedback.of(suite.event, feedback)

    def smallest(
        self, judge: Judge, suite: Suite, program: Program, result: Result, seconds: float
    ) -> tuple[Case, Outcome] | None:
        """The smallest failing input. In a rush it is left out, since a verdict matters more."""
        if not self._shrinking.acquire(timeout=seconds):
            return None
        try:
            return smallest_failure(judge, suite, program, result, seconds)
        finally:
            self._shrinking.release()


def _start_of(printed: str) -> str:
    """Bytes that were not UTF-8 are spelt out, since JSON cannot hold them."""
    start = cut_with_a_mark(printed, _LONGEST_OUTPUT)
    return start.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _excerpts(run: dict[str, object]) -> dict[str, object]:
    return {
        key: shorten(text, _LONGEST_TEXT) if isinstance(text, str) else text
        for key, text in run.items()
    }
