"""What `grade check` tells a contestant."""

from collections.abc import Iterator
from pathlib import PurePath

import click

from grader.core.feedback.checking import Check
from grader.core.reports.entry.exhibits import Exhibit, error_lines, exhibit_lines, exhibit_of
from grader.core.reports.terminal.columns import page_width, wrap
from grader.core.reports.wording import known_mistake, spoken
from grader.model import Event, Result, Verdict
from grader.model.problem import JUDGE
from grader.text import as_written, plural

_LISTED = 8


def render(check: Check, width: int | None = None) -> str:
    """The feedback as text, as wide as the terminal unless a width is given."""
    event, result, width = check.event, check.result, width or page_width()
    blocks = [_paragraph(result.note, width)] if result.note else []
    blocks += map(exhibit_lines, exhibits(check, width))
    if result.hint:
        blocks.append(_paragraph(known_mistake(result), width))
    if lists_cases(result):
        blocks.append(list(_failed_cases(result)))
    if event.withheld:
        blocks.append(_paragraph(_not_judged(event, result), width))
    return under_headline(event, result, blocks)


def under_headline(event: Event, result: Result, blocks: list[list[str]]) -> str:
    """The verdict, and below it each block of lines that is not empty."""
    body = ("\n".join(f"  {line}".rstrip() for line in block) for block in blocks if block)
    return "\n\n".join([_headline(event, result), *body]) + "\n"


def exhibits(check: Check, width: int) -> list[Exhibit]:
    """The first public case that failed, and the smallest failing input if that is another."""
    event, found = check.event, []
    public = [(case, outcome) for case, outcome in check.result.failures() if not case.hidden]
    if check.result.verdict is Verdict.COMPILE_ERROR:
        found += [Exhibit([], error_lines(each, width)) for _, each in check.result.failures()[:1]]
    elif event.rules.withheld == JUDGE:  # the reader must be the judge
        for case, outcome in [pair for pair in public if not pair[1].general][:_LISTED]:
            found.append(exhibit_of(event, case, outcome, f"Input of {case.name}", width))
    elif public and not public[0][1].general:
        case, outcome = public[0]
        found.append(exhibit_of(event, case, outcome, f"Input of {case.name}", width))
    shown = {case.input_digest for case, _ in public[:1]}
    if check.smallest and check.smallest[0].input_digest not in shown:
        found.append(exhibit_of(event, *check.smallest, "Smallest failing input", width))
    return found


def lists_cases(result: Result) -> bool:
    """Whether a list of the failed cases would say more than the note does."""
    failures, all_alike = result.failures(), result.note and not result.verdict.by_output
    is_judged = any(outcome.verdict is not Verdict.UNAVAILABLE for _, outcome in failures)
    return is_judged and not failures[0][1].general and not all_alike


def _headline(event: Event, result: Result) -> str:
    verdict = click.style(spoken(result.verdict), fg=_colour(result.verdict), bold=True)
    points = f"{result.points} of {plural(event.worth, 'point')}"
    if event.unbounded:
        points = plural(result.points, "point")
    if result.unjudged:
        points = "not judged in full"
    elif event.withheld:
        points += " on the public cases"
    return f"{click.style(as_written(PurePath(result.file).name), bold=True)}  {verdict}  {points}"


def _colour(verdict: Verdict) -> str:
    if verdict.undecided or verdict is Verdict.PARTIALLY_ACCEPTED:
        return "yellow"
    return "red" if verdict.failed else "green"


def cases_not_run(result: Result) -> int:
    return sum(outcome.verdict is Verdict.NOT_RUN for outcome in result.outcomes)


def _failed_cases(result: Result) -> Iterator[str]:
    failures = result.failures()
    spared = cases_not_run(result)
    rest = f", with {spared:,} not run" if spared else ""
    yield f"Failed {len(failures)} of {plural(len(result.cases), 'case')}{rest}:"
    widest = max(13, *(len(outcome.verdict) for _, outcome in failures[:_LISTED]))
    for case, outcome in failures[:_LISTED]:
        group = "" if case.name.startswith(f"{case.group}/") else case.group
        name = as_written(f"{case.name} ({group})" if group else case.name)
        yield f"  {spoken(outcome.verdict):<{widest}}  {name}"
    if len(failures) > _LISTED:
        yield f"  and {len(failures) - _LISTED} more"


def _not_judged(event: Event, result: Result) -> str:
    public = {case.group for case in result.cases}
    absent = [group for group in event.withheld if group and group not in public]
    partly = [group for group in event.withheld if group and group in public]
    sentences = ["This pack has no hidden cases, and the graders will run them."]
    if absent:
        sentences.append(f"It could not judge {', '.join(absent)} at all.")
    if partly:
        sentences.append(f"It judged only some cases of {', '.join(partly)}.")
    return " ".join(sentences)


def _paragraph(text: str, width: int) -> list[str]:
    return wrap(as_written(text), width - 2, width - 2)
