"""What `grade check` tells a contestant."""

from collections.abc import Iterator
from pathlib import PurePath

import click

from grader.feedback.checking import Check
from grader.feedback.redaction import for_contestant
from grader.model import Case, Event, Outcome, Result, Verdict
from grader.reports.columns import page_width, wrap
from grader.reports.difference import excerpt, places_of_difference
from grader.reports.wording import known_mistake, spoken
from grader.text import plural, printable, printable_lines

_LABELS = len("Smallest failing input  ")
_TRANSCRIPT_LINES, _ERROR_LINES, _LISTED = 14, 12, 8


def render(check: Check) -> str:
    event, result = check.event, for_contestant(check.result)
    blocks = [_paragraph(result.note)] if result.note else []
    public = [(case, outcome) for case, outcome in result.failures() if not case.hidden]
    if result.verdict is Verdict.COMPILE_ERROR:
        blocks += [list(_errors(outcome)) for _, outcome in public[:1]]
    elif public and not public[0][1].general:
        case, outcome = public[0]
        blocks.append(exhibit(event, case, outcome, f"Input of {case.name}"))
    if check.smallest and all(check.smallest[0].input != case.input for case, _ in public[:1]):
        blocks.append(exhibit(event, *check.smallest, "Smallest failing input"))
    if result.hint:
        blocks.append(_paragraph(known_mistake(result)))
    if result.failures() and not result.failures()[0][1].general and not _all_alike(result):
        blocks.append(list(_failed_cases(result)))
    if event.withheld:
        blocks.append(_paragraph(_not_judged(event, result)))
    body = ("\n".join(f"  {line}".rstrip() for line in block) for block in blocks if block)
    return "\n\n".join([_headline(event, result), *body]) + "\n"


def exhibit(event: Event, case: Case, outcome: Outcome, title: str) -> list[str]:
    """One failed case, in full."""
    room = page_width() - _LABELS - 2
    evidence, compare = outcome.evidence, event.rules.compare
    wrong = outcome.verdict is Verdict.WRONG_ANSWER
    rows = [("Problem", wrap(f"{spoken(outcome.verdict)}: {outcome.message}", room, room))]
    if evidence and evidence.transcript:
        said = [
            f"{'judge' if who == 'judge' else 'you':<5}  {excerpt(line, room - 7)[0]}"
            for who, line in evidence.transcript
        ]
        earlier = len(said) - _TRANSCRIPT_LINES
        cut = [f"({plural(earlier, 'line')} before)"] if earlier > 0 else []
        rows.insert(0, ("Transcript", [*cut, *said[-_TRANSCRIPT_LINES:]]))
    elif evidence and wrong and case.expect is not None:
        wanted, got = places_of_difference(compare, case.expect, evidence.output)
        exact = compare == "exact"
        single = "\n" not in case.expect.strip() and len(case.expect) <= room
        if single and outcome.message.startswith("expected"):  # it would only say so again
            rows = []
        rows[:0] = [
            ("Expected", excerpt(case.expect, room, None if single else wanted, exact=exact)),
            ("Your output", excerpt(evidence.output, room, got, exact=exact)),
        ]
    elif evidence and (wrong or evidence.output.strip()):
        rows.insert(0, ("Your output", excerpt(evidence.output, room)))
    lines = [line for row in [(title, _input(case.input, room)), *rows] for line in _labelled(*row)]
    return [*lines, *_errors(outcome)]


def _input(text: str, room: int) -> list[str]:
    """A short input is shown whole, so that it can be tried again."""
    if "\n" not in text.strip() and room < len(text) <= 4 * room:
        return wrap(printable(text.strip()), room, room)
    return excerpt(text, room)


def _labelled(label: str, lines: list[str]) -> Iterator[str]:
    label = printable(label)
    if len(label) > _LABELS - 2:
        yield click.style(label, dim=True)
        label = ""
    for line in lines:
        marked = click.style(line, fg="red", bold=True) if line.strip() == "^" else line
        yield (click.style(label.ljust(_LABELS), dim=True) if label else " " * _LABELS) + marked
        label = ""


def _errors(outcome: Outcome) -> Iterator[str]:
    errors = outcome.evidence.errors.strip("\n") if outcome.evidence else ""
    if errors.strip():
        room = page_width() - 6
        lines = printable_lines(errors[-4000:]).split("\n")
        compiler = outcome.verdict is Verdict.COMPILE_ERROR
        yield click.style("On stderr", dim=True)
        for line in lines[:_ERROR_LINES] if compiler else lines[-_ERROR_LINES:]:
            yield from (f"  {part}" for part in wrap(line, room, room)[:3])


def _headline(event: Event, result: Result) -> str:
    colour = "yellow" if result.verdict.undecided else "red" if result.failures() else "green"
    verdict = click.style(spoken(result.verdict), fg=colour, bold=True)
    points = f"{result.points} of {plural(event.worth, 'point')}"
    if result.verdict.undecided:
        points = "not judged in full"
    elif event.withheld:
        points += " on the public cases"
    return f"{click.style(printable(PurePath(result.file).name), bold=True)}  {verdict}  {points}"


def _all_alike(result: Result) -> bool:
    return bool(result.note) and result.verdict is not Verdict.WRONG_ANSWER


def _failed_cases(result: Result) -> Iterator[str]:
    failures = result.failures()
    yield f"Failed {len(failures)} of {plural(len(result.cases), 'case')}:"
    for case, outcome in failures[:_LISTED]:
        tags = [tag for tag in (case.group, "hidden" if case.hidden else "") if tag]
        name = printable(f"{case.name} ({', '.join(tags)})" if tags else case.name)
        yield f"  {spoken(outcome.verdict):<13}  {name}"
    if len(failures) > _LISTED:
        yield f"  and {len(failures) - _LISTED} more"


def _not_judged(event: Event, result: Result) -> str:
    public = {case.group for case in result.cases}
    absent = [group for group in event.withheld or () if group and group not in public]
    partly = [group for group in event.withheld or () if group and group in public]
    parts = [
        *([f"It could not judge {', '.join(absent)} at all."] if absent else []),
        *([f"It judged only some cases of {', '.join(partly)}."] if partly else []),
    ]
    return " ".join(["This pack has no hidden cases, and the graders will run them.", *parts])


def _paragraph(text: str) -> list[str]:
    return wrap(printable(text), page_width() - 2, page_width() - 2)
