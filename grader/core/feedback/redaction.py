"""Removes hidden data. All that a contestant or the public sees is made from what this leaves."""

from collections.abc import Collection
from itertools import count
from pathlib import PurePath

from msgspec.structs import replace

from grader.addresses import hide_parts_of_addresses
from grader.core.feedback.crashes import public_error
from grader.core.feedback.feedback import WITHOUT_A_RUN, Feedback, Usage
from grader.model import (
    Case,
    Event,
    FeedbackLevel,
    GroupScore,
    Measure,
    Outcome,
    Result,
    ValidatorTests,
    Verdict,
    total,
)
from grader.model.objective import tells_value

_QUOTING_THE_SOURCE = (Verdict.COMPILE_ERROR, Verdict.RUNTIME_ERROR)
_NOT_YOUR_FAULT = "it could not be judged, which is not your fault; the jury can see why"
_NOT_PUBLISHED = (
    "The error's full text is not published, since it may quote the source; "
    "the command grade check shows it."
)
_PROVOKED = (
    "the event's judge could not read its output, so it counts as wrong unless the jury rules "
    "otherwise"
)


def public_part(event: Event) -> Event:
    """The event without its hidden and generated cases. `withheld` names their groups."""
    groups = [case.group for case in event.cases if case.hidden]
    groups += [batch.group for batch in event.batches]
    withheld = [_announced(group, event.points) for group in dict.fromkeys(groups)]
    public = tuple(case for case in event.cases if not case.hidden)
    return replace(
        event,
        cases=public,
        recipes={
            each.name: event.recipes[each.name] for each in public if each.name in event.recipes
        },
        batches=(),
        solutions=(),
        input_validators=(),
        validator_tests=ValidatorTests(),
        withheld=tuple(dict.fromkeys([*event.withheld, *withheld])),
    )


def shown_cases(event: Event) -> list[Case]:
    """The public cases and the examples, as readers are to see them."""
    return [case.as_shown() for case in (*event.cases, *event.examples) if not case.hidden]


def _announced(group: str, with_points: Collection[str]) -> str:
    """The group with points that a case's lies in. Any other name could give an answer away."""
    while group and group not in with_points:
        group = group.rpartition("/")[0]
    return group


def for_contestant(result: Result, level: FeedbackLevel = FeedbackLevel.PUBLIC) -> Feedback:
    """What a result's own contestant may see of it.

    A hidden case keeps only its number, verdict and score, since even its name or its time could
    tell. A compile error is the same on every case, and is always shown.
    """
    result = with_told_values(result, level)
    feedback = replace(Feedback.of(result), note=_note(result, level), group_points={})
    if level is FeedbackLevel.VERDICT and result.verdict is not Verdict.COMPILE_ERROR:
        return _verdict_alone(feedback)
    with_points, numbers = {group.name for group in result.groups}, count(1)
    cases, outcomes = [], []
    for case, outcome in result.judged():
        if case.hidden:
            group = _announced(case.group, with_points)
            case = Case(f"hidden case {next(numbers)}", "", group=group, hidden=True)
        if case.hidden and outcome.verdict is not Verdict.COMPILE_ERROR:
            outcome = Outcome(outcome.verdict, outcome.score, value=outcome.value)
        cases.append(case.as_shown())
        outcomes.append(public_outcome(outcome))
    usage = Usage.of(outcome for case, outcome in result.judged() if not case.hidden)
    return replace(feedback, cases=tuple(cases), outcomes=tuple(outcomes), usage=usage)


def with_told_values(result: Result, level: FeedbackLevel) -> Result:
    """Less the raw values that this level keeps back, the best ones, and their part in the sums."""
    if all(outcome.value is None for outcome in result.outcomes):
        return replace(result, bests=())
    told = [tells_value(level, case) for case in result.cases]
    outcomes = tuple(
        each if is_told else replace(each, value=None)
        for each, is_told in zip(result.outcomes, told, strict=True)
    )
    bests = tuple(b if is_told else None for b, is_told in zip(result.bests, told, strict=False))
    measure = Measure.of_cases([each.value for each in outcomes], bests) if bests else None
    return replace(result, outcomes=outcomes, bests=bests, measure=measure)


def public_outcome(outcome: Outcome) -> Outcome:
    """The outcome of a case that is not hidden, less what is said only to the jury."""
    if outcome.public_message is not None:
        return replace(outcome, message=outcome.public_message, judge_message="")
    return replace(outcome, judge_message="") if outcome.judge_message else outcome


def _note(result: Result, level: FeedbackLevel) -> str:
    if result.ruling or result.verdict in WITHOUT_A_RUN:
        return result.note
    if result.provoked and result.verdict is Verdict.JUDGE_ERROR:
        return _PROVOKED
    # Trouble with a sandbox may quote a path that the program chose on a hidden case.
    failures = result.failures()
    is_of_hidden_case = result.verdict.undecided and failures and failures[0][0].hidden
    return "" if level is FeedbackLevel.VERDICT or is_of_hidden_case else result.note


def _verdict_alone(feedback: Feedback) -> Feedback:
    worth, passed = total(each.worth for each in feedback.groups), not feedback.verdict.failed
    whole = GroupScore("", worth, feedback.points, passed, places=())
    return replace(
        feedback, groups=(whole,), cases=(), outcomes=(), hint="", tree_points={}, bests=()
    )


def for_remote_contestant(result: Result, level: FeedbackLevel) -> Feedback:
    """As `for_contestant`, less all that is about the grader's machine or a plugin's code."""
    feedback = for_contestant(result, level)
    if result.unjudged:
        return replace(_verdict_alone(feedback), note=_NOT_YOUR_FAULT)
    if result.ruling or result.verdict in (Verdict.ACCEPTED, Verdict.LATE):  # nothing to mend
        return _verdict_alone(feedback)
    outcomes = (
        Outcome(each.verdict) if each.verdict.undecided else each for each in feedback.outcomes
    )
    return replace(feedback, outcomes=tuple(outcomes))


def for_everyone(result: Result, level: FeedbackLevel) -> Feedback:
    """What may be published, which is less than its contestant may see."""
    feedback = for_contestant(result, level)
    if level is FeedbackLevel.VERDICT:
        feedback = _verdict_alone(feedback)
    note, outcomes = _published(Outcome(feedback.verdict, message=feedback.note)), []
    for each in feedback.outcomes:
        message = _published(each)
        outcomes.append(
            Outcome(
                each.verdict,
                each.score,
                message="" if message == note else message,
                value=each.value,
            )
        )
    return replace(
        feedback,
        file=PurePath(result.file).name,
        note=_public_note(feedback, note),
        outcomes=tuple(outcomes),
    )


def _published(outcome: Outcome) -> str:
    if outcome.verdict.undecided:  # it is about the grader's machine or the plugin's code
        return ""
    if outcome.verdict in _QUOTING_THE_SOURCE:
        return public_error(outcome)
    return hide_parts_of_addresses(outcome.message)


def _public_note(feedback: Feedback, note: str) -> str:
    """Where something is kept from the public, the note says so."""
    if feedback.unjudged:
        return "this entry could not be judged, which is not its author's fault."
    if feedback.verdict.undecided:
        return "the event's judge could not read its output, so it counts as wrong."
    if feedback.verdict not in _QUOTING_THE_SOURCE or not (feedback.cases or note):
        return note
    all_hidden = all(case.hidden for case, _ in feedback.failures())
    if feedback.verdict is Verdict.RUNTIME_ERROR and all_hidden:
        return "it failed only on hidden cases, of which nothing but the verdict is published."
    failed = f"it failed{' ' if note.startswith('at line') else ': '}{note}. " if note else ""
    return f"{failed}{_NOT_PUBLISHED}"
