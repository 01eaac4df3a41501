"""What `grade explain` prints: an entry's cases, and some of its runs in full."""

from collections.abc import Iterator

import click

from grader.files.times import format_time
from grader.grading import (
    difference,
    expected_files,
    given_parts,
    known_mistake,
    labelled,
    overruled,
    page_width,
    readable,
    room_beside_labels,
    ruled,
    spoken,
    under_headline,
    wrap,
)
from grader.model import (
    Blob,
    Case,
    Contest,
    Event,
    Evidence,
    Limits,
    Outcome,
    Result,
    Verdict,
    as_blob,
)
from grader.plugins.audit.explaining import Explanation, Rerun
from grader.text import as_written, plural, printable

_MOST_LINES, _MOST_CHARACTERS, _MOST_FILES, _MOST_LISTED = 200, 20_000, 20, 60


def render(explanation: Explanation, contest: Contest) -> str:
    event, result = explanation.event, explanation.result
    blocks = [list(_remarks(explanation, contest)), list(_cases(result))]
    blocks += (list(_run(event, explanation.limits, each)) for each in explanation.runs)
    return under_headline(event, result, blocks)


def _remarks(explanation: Explanation, contest: Contest) -> Iterator[str]:
    attempt, result = explanation.attempt, explanation.result
    remarks = [result.note, known_mistake(result) if result.hint else ""]
    if explanation.late:
        earned = plural(result.points, "point")
        remarks.insert(
            0, f"It is late: {explanation.late}. On time, it would have earned {earned}."
        )
    elif attempt.received:
        remarks.insert(0, f"It was received {format_time(attempt.received)}.")
    for each in contest.rulings:
        if (each.contestant, each.event) == (attempt.contestant, attempt.event):
            remarks.append(f"A ruling replaces this with {ruled(each)}")
    for ruling in contest.attempt_rulings:
        if ruling.file == attempt.program.file:
            remarks.append(f"By a ruling, {overruled(ruling)}")
    for remark in filter(None, remarks):
        yield from wrap(as_written(" ".join(remark.split())), page_width() - 2)


def _cases(result: Result) -> Iterator[str]:
    """Of many cases, those that failed are the ones to list."""
    if result.outcomes and result.outcomes[0].general:
        return
    judged = list(result.judged())
    listed = judged if len(judged) <= _MOST_LISTED else result.failures()[:_MOST_LISTED]
    for case, outcome in listed:
        seconds = "" if outcome.verdict is Verdict.NOT_RUN else f"{outcome.seconds:.3f} s"
        verdict = f"{spoken(outcome.verdict):<18}"
        verdict = click.style(verdict, fg="red") if outcome.verdict.failed else verdict
        yield f"{verdict} {seconds:>8}  {_name(case)}"
    if len(listed) < len(judged):
        yield f"({plural(len(judged) - len(listed), 'case')} not listed)"


def _name(case: Case) -> str:
    return as_written(case.name) + (" (hidden)" if case.hidden else "")


def _run(event: Event, limits: Limits, run: Rerun) -> Iterator[str]:
    case, outcome = run.case, run.again
    yield click.style(f"{_name(case)}: {spoken(outcome.verdict)}", bold=True)
    if run.counted.verdict not in (outcome.verdict, Verdict.NOT_RUN):
        yield f"The run that counted got another verdict: {spoken(run.counted.verdict)}."
    for label, data in _texts(event, case, outcome):
        yield from labelled(label, _in_full(data))
    if contrast := difference(event, case, outcome, page_width()):
        yield from labelled("Where they differ", [])
        for label, lines_shown in zip(("  expected", "  got"), contrast, strict=True):
            yield from labelled(label, lines_shown)
    if outcome.message:
        room = room_beside_labels(page_width())
        yield from labelled("Problem", wrap(outcome.message, room))
    if not outcome.general:
        time = f"{outcome.seconds:.3f} s of CPU; the limit is {limits.time:g} s"
        memory = f"{outcome.memory:,} MiB of its own; the limit is {limits.memory:g} MiB"
        yield from labelled("Time", [time])
        yield from labelled("Memory", [memory])


def _texts(event: Event, case: Case, outcome: Outcome) -> Iterator[tuple[str, Blob]]:
    evidence = outcome.evidence or Evidence("", "")
    if not outcome.general:
        yield from given_parts(case, _MOST_FILES, event.files)
        if case.answer:
            yield "Expected", case.answer
        yield from expected_files(case, _MOST_FILES)
    if evidence.transcript:
        lines = (f"{speaker:<5}  {line}" for speaker, line in evidence.transcript)
        yield "Transcript", as_blob("\n".join(lines))
    elif not outcome.general:
        yield "Output", as_blob(evidence.output)
    if evidence.written is not None:
        yield f"It wrote {evidence.file}", readable(as_blob(evidence.written))
    for label, text in (("Stderr", evidence.errors), ("The validator", outcome.judge_message)):
        if text.strip():
            yield label, as_blob(text)


def _in_full(data: Blob) -> list[str]:
    text = data.head(_MOST_CHARACTERS + 1)
    lines = text[:_MOST_CHARACTERS].removesuffix("\n").split("\n")
    shown = [printable(line) for line in lines[:_MOST_LINES]] if text else ["(nothing)"]
    if len(text) > _MOST_CHARACTERS or len(lines) > _MOST_LINES:
        shown.append(f"(cut short; --keep writes all {plural(data.size, 'byte')})")
    return shown
