"""Decides what a reader is told of a result."""

from collections.abc import Callable, Iterator
from enum import Enum, auto

from msgspec.structs import replace

from grader.core.feedback.feedback import Failure, Feedback
from grader.core.feedback.hints import with_hints
from grader.core.feedback.redaction import for_contestant, for_remote_contestant, public_outcome
from grader.core.feedback.rerunning import with_evidence
from grader.core.judging.judge import Judge
from grader.core.judging.suites import Suite
from grader.model import Attempt, Case, Event, FeedbackLevel, Outcome, Program, Result, Verdict
from grader.model.problem import JUDGE

Shrink = Callable[[Judge, Suite, Program, Result], tuple[Case, Outcome] | None]

_MOST_SHOWN = 8


class Reader(Enum):
    JURY = auto()
    LOCAL_CONTESTANT = auto()  # runs the grader, and so can mend what their machine lacks
    REMOTE_CONTESTANT = auto()  # sent the program to somebody else's machine


def feedback_on(
    judge: Judge,
    suite: Suite,
    attempt: Attempt,
    result: Result,
    reader: Reader,
    level: FeedbackLevel = FeedbackLevel.PUBLIC,
    shrink: Shrink | None = None,
) -> Feedback:
    """All that the reader may be told at this level. Nothing is run for what they may not see."""
    is_remote = reader is Reader.REMOTE_CONTESTANT
    if not (feedback := _redacted(result, reader, level)).cases:
        return feedback
    (result,) = with_hints(judge, [result], {attempt.event: suite})
    smallest = None
    if shrink and level is FeedbackLevel.FULL and result.verdict is not Verdict.COMPILE_ERROR:
        found = shrink(judge, suite, attempt.program, result)
        smallest = (found[0], public_outcome(found[1])) if found else None
    if is_remote:  # a server judges first, and asks what was printed only when that is to be read
        result = _with_first_evidence(judge, suite, attempt, result)
    feedback = _redacted(result, reader, level)
    return replace(
        feedback,
        shown=tuple(_shown(suite.event, feedback, smallest)),
        smallest=smallest,
        caveat="" if is_remote else _caveat(suite.event, feedback),
    )


def _redacted(result: Result, reader: Reader, level: FeedbackLevel) -> Feedback:
    if reader is Reader.REMOTE_CONTESTANT:
        return for_remote_contestant(result, level)
    return Feedback.of(result) if reader is Reader.JURY else for_contestant(result, level)


def _with_first_evidence(judge: Judge, suite: Suite, attempt: Attempt, result: Result) -> Result:
    outcomes = list(result.outcomes)
    for place, case in enumerate(suite.cases):
        verdict = outcomes[place].verdict
        if verdict is Verdict.COMPILE_ERROR or (verdict.failed and not case.hidden):
            outcomes[place] = with_evidence(judge, suite, attempt, case, outcomes[place])
            break
    return replace(result, outcomes=tuple(outcomes))


def _shown(
    event: Event, feedback: Feedback, smallest: tuple[Case, Outcome] | None
) -> Iterator[Failure]:
    """The first public case that failed, and the smallest failing input if that is another."""
    if feedback.verdict is Verdict.COMPILE_ERROR:
        return
    public = [(case, outcome) for case, outcome in feedback.failures() if not case.hidden]
    most = _MOST_SHOWN if event.rules.withheld == JUDGE else 1  # the reader must be the judge
    for case, outcome in public[:most]:
        if not outcome.general:
            yield Failure(f"Input of {case.name}", case, outcome)
    if smallest and not (public and public[0][0].input_digest == smallest[0].input_digest):
        yield Failure("Smallest failing input", *smallest)


def _caveat(event: Event, feedback: Feedback) -> str:
    if not event.withheld:
        return ""
    public = {case.group for case in feedback.cases}
    absent = [group for group in event.withheld if group and group not in public]
    partly = [group for group in event.withheld if group and group in public]
    sentences = ["This pack has no hidden cases, and the graders will run them."]
    if absent:
        sentences.append(f"It could not judge {', '.join(absent)} at all.")
    if partly:
        sentences.append(f"It judged only some cases of {', '.join(partly)}.")
    return " ".join(sentences)
