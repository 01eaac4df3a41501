"""Removes hidden data. All that a contestant or the public sees is made from what this leaves."""

import re
from pathlib import PurePath

from msgspec.structs import replace

from grader.feedback.crashes import public_error
from grader.model import Case, Event, Outcome, Result, ValidatorTests, Verdict

# Wider than an address, since a message may quote only part of one.
_AROUND_AN_AT = re.compile(r"[^\s'\"]+@[^\s'\"]*")


def public_part(event: Event) -> Event:
    """The event without its hidden and generated cases. `withheld` names their groups."""
    withheld = [case.group for case in event.cases if case.hidden]
    withheld += [batch.group for batch in event.batches]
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


def for_contestant(result: Result) -> Result:
    """What a result's own contestant may see of it.

    A hidden case keeps only its name, group, verdict and score, since even its time could tell.
    """
    cases, outcomes = [], []
    for case, outcome in result.judged():
        if case.hidden:
            case = Case(case.name, "", group=case.group, hidden=True)
            outcome = Outcome(outcome.verdict, outcome.score)
        elif outcome.public_message is not None:
            outcome = replace(outcome, message=outcome.public_message, judge_message="")
        elif outcome.judge_message:
            outcome = replace(outcome, judge_message="")
        cases.append(case.as_shown())
        outcomes.append(outcome)
    return replace(result, cases=tuple(cases), outcomes=tuple(outcomes))


def for_everyone(result: Result) -> Result:
    """What may be published, which is less than its contestant may see."""
    result = for_contestant(result)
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
