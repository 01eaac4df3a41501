"""Sums a program's outcomes up into a verdict and points."""

from msgspec.structs import replace

from grader.checkers.verdicts import failed
from grader.execution.runner import template_for
from grader.files.times import format_time
from grader.judging.suites import Suite
from grader.languages.base import Language
from grader.model import Delivery, Entry, Event, Outcome, Program, Result, Verdict, total


def lateness(event: Event, entry: Entry) -> Outcome | None:
    if not (event.deadline and entry.received and entry.received > event.deadline):
        return None
    came = format_time(entry.received.astimezone(event.deadline.tzinfo))
    return failed(Verdict.LATE, f"received {came}, due {format_time(event.deadline)}", general=True)


def make_result(
    suite: Suite,
    language: Language,
    program: Program,
    outcomes: tuple[Outcome, ...],
    contestant: str | None = None,
) -> Result:
    event = suite.event
    judged = list(zip(suite.cases, outcomes, strict=True))
    lost = {event.scoring_group(c.group) for c, o in judged if o.verdict is not Verdict.ACCEPTED}
    lost |= event.points.keys() - {event.scoring_group(c.group) for c in suite.cases}  # in a pack
    result = Result(
        contestant=contestant,
        event=event.name,
        language=language.name,
        file=program.file,
        verdict=Verdict.ACCEPTED,
        points=total(worth for group, worth in event.points.items() if group not in lost),
        cases=suite.cases,
        outcomes=outcomes,
    )
    if not (failures := result.failures()):
        return result
    first = failures[0][1]
    result = replace(result, verdict=first.verdict, note=first.message if first.general else "")
    if _ignores_input(result) and (advice := _way_in(event.rules.delivery, language, program)):
        note = f"it gives one output for every input: {advice}"
        told = (replace(o, message=f"{o.message}; {note}") if o.signature else o for o in outcomes)
        return replace(result, note=note, outcomes=tuple(told))
    return result


def _way_in(delivery: Delivery, language: Language, program: Program) -> str:
    """How to get at the input, for a program that may have missed it."""
    if template_for(language, program, delivery.variable) or delivery == Delivery():
        return ""
    ways = {
        f"assign a literal array to {delivery.variable}": delivery.variable and language._arrays,
        f"read {delivery.file}": delivery.file,
        "read stdin": delivery.stdin,
    }
    unbound = f"the input comes in {delivery.variable}, which {language.name} cannot be given"
    return ", or ".join(way for way, offered in ways.items() if offered) or unbound


def _ignores_input(result: Result) -> bool:
    """Whether it printed one thing throughout, which may have been right for some cases."""
    wrong = {outcome.signature for _, outcome in result.failures()}
    right = {case.expect for case, o in result.judged() if o.verdict is Verdict.ACCEPTED}
    inputs = {case.input for case in result.cases}
    several = len(result.failures()) > 1 or len(result.cases) == 2
    same = len(wrong) == 1 and "" not in wrong and len({(e or "").strip() for e in right}) < 2
    return same and several and len(inputs) > 1
