"""Removes hidden data. All that a contestant or the public sees is made from what this leaves."""

import re
from collections.abc import Collection
from itertools import count
from pathlib import PurePath

from msgspec.structs import replace

from grader.core.feedback.crashes import public_error
from grader.model import (
    Case,
    Event,
    Feedback,
    GroupScore,
    Outcome,
    Result,
    ValidatorTests,
    Verdict,
    total,
)

# Wider than an address, since a message may quote only part of one.
_AROUND_AN_AT = re.compile(r"[^\s'\"]+@[^\s'\"]*")
_WITHOUT_A_RUN = (Verdict.COMPILE_ERROR, Verdict.LATE, Verdict.UNAVAILABLE)
_PROVOKED = (
    "the event's judge could not read its output, so it counts as wrong unless the jury rules "
    "otherwise"
)


def public_part(event: Event) -> Event:
    """The event without its hidden and generated cases. `withheld` names their groups."""
    groups = [case.group for case in event.cases if case.hidden]
    groups += [batch.group for batch in event.batches]
    withheld = [_announced(group, event.points) for group in dict.fromkeys(groups)]
    return replace(
        event,
        cases=tuple(case for case in event.cases if not case.hidden),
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


def for_contestant(result: Result, level: Feedback = Feedback.PUBLIC) -> Result:
    """What a result's own contestant may see of it.

    A hidden case keeps only its number, verdict and score, since even its name or its time could
    tell. A compile error is the same on every case, and is always shown.
    """
    result = replace(result, note=_note(result, level), group_points={})
    if level is Feedback.VERDICT and result.verdict is not Verdict.COMPILE_ERROR:
        return _verdict_alone(result)
    with_points, numbers = {group.name for group in result.groups}, count(1)
    cases, outcomes = [], []
    for case, outcome in result.judged():
        if case.hidden:
            group = _announced(case.group, with_points)
            case = Case(f"hidden case {next(numbers)}", "", group=group, hidden=True)
        if case.hidden and outcome.verdict is not Verdict.COMPILE_ERROR:
            outcome = Outcome(outcome.verdict, outcome.score)
        elif outcome.public_message is not None:
            outcome = replace(outcome, message=outcome.public_message, judge_message="")
        elif outcome.judge_message:
            outcome = replace(outcome, judge_message="")
        cases.append(case.as_shown())
        outcomes.append(outcome)
    return replace(result, cases=tuple(cases), outcomes=tuple(outcomes))


def _note(result: Result, level: Feedback) -> str:
    if result.ruling or result.verdict in _WITHOUT_A_RUN:
        return result.note
    if result.provoked and result.verdict is Verdict.JUDGE_ERROR:
        return _PROVOKED
    # Trouble with a sandbox may quote a path that the program chose on a hidden case.
    failures = result.failures()
    is_of_hidden_case = result.verdict.undecided and failures and failures[0][0].hidden
    return "" if level is Feedback.VERDICT or is_of_hidden_case else result.note


def _verdict_alone(result: Result) -> Result:
    worth, passed = total(each.worth for each in result.groups), not result.verdict.failed
    whole = GroupScore("", worth, result.points, passed, places=())
    return replace(result, groups=(whole,), cases=(), outcomes=(), hint="")


def for_everyone(result: Result, level: Feedback) -> Result:
    """What may be published, which is less than its contestant may see."""
    result = for_contestant(result, level)
    if level is Feedback.VERDICT:
        result = _verdict_alone(result)
    outcomes = (
        Outcome(each.verdict, each.score, message=_published(each)) for each in result.outcomes
    )
    return replace(
        result,
        file=PurePath(result.file).name,
        note=_published(Outcome(result.verdict, message=result.note)),
        outcomes=tuple(outcomes),
    )


def _published(outcome: Outcome) -> str:
    if outcome.verdict.undecided:  # it is about the grader's machine or the plugin's code
        return ""
    if outcome.verdict in (Verdict.COMPILE_ERROR, Verdict.RUNTIME_ERROR):  # it may quote the source
        return public_error(outcome)
    return _AROUND_AN_AT.sub("[address]", outcome.message)
