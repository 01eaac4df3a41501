"""Draws feedback as text, as `grade check` and `grade submit` print it."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

import click

from grader.core.feedback.checking import Check
from grader.core.feedback.feedback import Feedback
from grader.core.reports.entry.exhibits import exhibit_lines, exhibits
from grader.core.reports.scores import beside_best, out_of
from grader.core.reports.terminal.columns import page_width, wrap
from grader.core.reports.wording import known_mistake, spoken
from grader.model import Event, Result, Verdict
from grader.text import as_written

_LISTED = 8


def render(check: Check) -> str:
    blocks = _blocks(check.event, check.result, page_width())
    return under_headline(check.event, check.result, blocks)


def body(event: Event, feedback: Feedback, width: int) -> str:
    """All but the verdict and the points."""
    return "\n".join(_indented(_blocks(event, feedback, width)))


def under_headline(event: Event, result: Result, blocks: list[list[str]]) -> str:
    """The verdict, and below it each block of lines that is not empty."""
    return "\n".join([_headline(event, result) + "\n", *_indented(blocks)])


def _indented(blocks: Iterable[list[str]]) -> list[str]:
    return ["".join(f"  {line}".rstrip() + "\n" for line in block) for block in blocks if block]


def _blocks(event: Event, feedback: Feedback, width: int) -> list[list[str]]:
    return [
        _paragraph(feedback.note, width),
        *(exhibit_lines(each, width) for each in exhibits(event, feedback, width)),
        _paragraph(feedback.hint and known_mistake(feedback), width),
        list(_failed_cases(feedback)),
        list(_values(feedback)),
        _paragraph(feedback.caveat, width),
    ]


def _headline(event: Event, result: Result) -> str:
    verdict = click.style(spoken(result.verdict), fg=_colour(result.verdict), bold=True)
    points = out_of(result.points, event, is_compared=False)
    if result.unjudged:
        points = "not judged in full"
    elif event.withheld:
        points += " on the public cases"
    if result.measure and not result.unjudged:
        points += f"  {beside_best(result.measure, event.rules.objective)}"
    return f"{click.style(as_written(PurePath(result.file).name), bold=True)}  {verdict}  {points}"


def _colour(verdict: Verdict) -> str:
    if verdict.undecided or verdict is Verdict.PARTIALLY_ACCEPTED:
        return "yellow"
    return "red" if verdict.failed else "green"


def _failed_cases(feedback: Feedback) -> Iterator[str]:
    if not (failures := feedback.listed):
        return
    rest = f", with {feedback.not_run:,} not run" if feedback.not_run else ""
    yield f"{feedback.shortfall}{rest}:"
    widest = max(13, *(len(outcome.verdict) for _, outcome in failures[:_LISTED]))
    for case, outcome in failures[:_LISTED]:
        group = "" if case.name.startswith(f"{case.group}/") else case.group
        name = as_written(f"{case.name} ({group})" if group else case.name)
        yield f"  {spoken(outcome.verdict):<{widest}}  {name}"
    if len(failures) > _LISTED:
        yield f"  and {len(failures) - _LISTED} more"


def _values(feedback: Feedback) -> Iterator[str]:
    values = {name: f"{each.value:,}" for name, each in feedback.measured().items()}
    if listed := list(values.items())[:_LISTED]:
        yield "Values by case:"
        widest = max(len(value) for _, value in listed)
        yield from (f"  {value:>{widest}}  {as_written(name)}" for name, value in listed)
    if len(values) > _LISTED:
        yield f"  and {len(values) - _LISTED} more"


def _paragraph(text: str, width: int) -> list[str]:
    return wrap(as_written(text), width - 2) if text else []
