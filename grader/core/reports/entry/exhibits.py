"""One failed case, as a reader is shown it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click

from grader.core.feedback.feedback import Feedback
from grader.core.reports.cases import given_parts, readable
from grader.core.reports.entry.difference import excerpt, places_of_difference
from grader.core.reports.terminal.columns import wrap
from grader.core.reports.wording import spoken
from grader.model import Case, Event, Evidence, Outcome, Validation, Verdict, as_blob
from grader.model.problem import INTERACTOR
from grader.text import as_written, cut_with_a_mark, plural, printable, printable_lines, shorten

_LABELS = len("Smallest failing input  ")
_TRANSCRIPT_LINES, _ERROR_LINES = 14, 12
_MOST_FILES = 5
_MOST_FROM_A_COMPILER, _LONGEST_ERROR_LINE = 8000, 220  # characters

Row = tuple[str, list[str]]  # a label, and the lines beside it


class Exhibit(NamedTuple):
    """One failed case, as a reader sees it. A program that did not compile has only `errors`.

    Those are not wrapped, so that a page can fit them to its reader's screen.
    """

    rows: list[Row]
    errors: list[str]


def exhibits(event: Event, feedback: Feedback, width: int) -> list[Exhibit]:
    if errors := _error_lines(feedback.compiler_message, from_compiler=True):
        return [Exhibit([], errors)]
    return [
        exhibit_of(event, case, outcome, title, width) for title, case, outcome in feedback.shown
    ]


def room_beside_labels(width: int) -> int:
    """The columns that are left for a row's lines, on a page this wide."""
    return width - _LABELS - 2


def exhibit_of(event: Event, case: Case, outcome: Outcome, title: str, width: int) -> Exhibit:
    room = room_beside_labels(width)
    rows = _given(event, case, title, room)
    evidence, self_evident = outcome.evidence, False
    if evidence and evidence.transcript:
        rows.append(("Transcript", _transcript(evidence.transcript, room)))
    elif evidence and not evidence.file:
        rows += _printed(event, case, outcome, evidence.output, room)
        self_evident = _is_self_evident(event, case, outcome, room)
    if evidence and evidence.file:
        rows += _written_file(event, case, evidence, room)
    if not self_evident:
        rows.append(("Problem", wrap(f"{spoken(outcome.verdict)}: {outcome.message}", room)))
    # A crash for want of somebody to talk to is no fault.
    errors = evidence.errors if evidence and event.rules.withheld != INTERACTOR else ""
    from_compiler = outcome.verdict is Verdict.COMPILE_ERROR
    return Exhibit(rows, _error_lines(errors, from_compiler=from_compiler))


def _printed(event: Event, case: Case, outcome: Outcome, output: str, room: int) -> list[Row]:
    """What the program printed, after the answer if that helps."""
    rows = [("Your output", excerpt(output, room))]
    if event.rules.withheld and outcome.verdict is Verdict.UNAVAILABLE:
        if event.rules.withheld == INTERACTOR:
            return []
        return [("A sample answer", excerpt(case.expect, room)), *rows] if case.expect else rows
    if not outcome.verdict.by_output:
        return rows if output.strip() else []
    validation = _own_validation(event)
    if validation or outcome.verdict is Verdict.PARTIALLY_ACCEPTED:
        # Other answers may be right too, so where the two differ says nothing.
        if case.expect and not (validation and validation.passes > 1):
            rows.insert(0, ("A right answer", excerpt(case.expect, room)))
    elif case.expect is not None:
        expected, got = _side_by_side(event, case.expect, output, room)
        rows = [("Expected", expected), ("Your output", got)]
    return rows


def _is_self_evident(event: Event, case: Case, outcome: Outcome, room: int) -> bool:
    """Whether the message would only repeat a one-line answer and the output beside it."""
    if not outcome.verdict.by_output or _own_validation(event) or case.expect is None:
        return False
    only_quotes = outcome.message.startswith("expected") and "U+" not in outcome.message
    return only_quotes and _is_one_line(case.expect, room)


def _own_validation(event: Event) -> Validation | None:
    """How a package judges output, if it has programs of its own for that."""
    validation = event.rules.validation
    return validation if validation and validation.programs else None


def difference(event: Event, case: Case, outcome: Outcome, width: int) -> list[list[str]]:
    """The answer and what was printed or written, around their first difference, if that tells."""
    evidence, room = outcome.evidence, room_beside_labels(width)
    if not (evidence and outcome.verdict is Verdict.WRONG_ANSWER) or _own_validation(event):
        return []
    if evidence.file:
        rows = _written_file(event, case, evidence, room)
        return [lines for _, lines in rows] if evidence.written is not None else []
    has_answer = case.expect is not None and not evidence.transcript
    return _side_by_side(event, case.expect or "", evidence.output, room) if has_answer else []


def exhibit_lines(shown: Exhibit, width: int) -> list[str]:
    lines = [line for label, row in shown.rows for line in labelled(label, row)]
    if shown.errors:
        lines.append(click.style("On stderr", dim=True))
        lines += [f"  {part}" for line in shown.errors for part in wrap(line, width - 6)]
    return lines


def _given(event: Event, case: Case, title: str, room: int) -> list[Row]:
    if case.example and case.example.is_dialogue:
        return [("Case", [printable(case.name)])]
    if not case.environment:
        return [(title, _input(case.input, room))]
    parts = given_parts(case, _MOST_FILES, event.files)
    return [(title, []), *((f"  {label}", _input(data.text(), room)) for label, data in parts)]


def _written_file(event: Event, case: Case, evidence: Evidence, room: int) -> list[Row]:
    expected, label = readable(case.answer_files[evidence.file]).text(), f"Expected {evidence.file}"
    if evidence.written is None:
        return [(label, excerpt(expected, room))]
    wanted, got = _side_by_side(event, expected, readable(as_blob(evidence.written)).text(), room)
    return [(label, wanted), ("You wrote", got)]


def _side_by_side(event: Event, expected: str, output: str, room: int) -> list[list[str]]:
    """Both texts around their first difference, which has a caret."""
    wanted, got = places_of_difference(event.rules, expected, output) or (None, None)
    exact = event.rules.compare == "exact"
    marked = None if _is_one_line(expected, room) else wanted
    return [excerpt(expected, room, marked, exact=exact), excerpt(output, room, got, exact=exact)]


def _is_one_line(text: str, room: int) -> bool:
    return "\n" not in text.strip() and len(text) <= room


def _transcript(transcript: Sequence[tuple[str, str]], room: int) -> list[str]:
    earlier = len(transcript) - _TRANSCRIPT_LINES
    lines = [f"({plural(earlier, 'line')} before)"] if earlier > 0 else []
    for speaker, line in transcript[-_TRANSCRIPT_LINES:]:
        name = "judge" if speaker == "judge" else "you"
        lines.append(f"{name:<5}  {excerpt(line, room - 7)[0]}")
    return lines


def _input(text: str, room: int) -> list[str]:
    """A short input is shown whole, so that it can be tried again."""
    if "\n" not in text.strip() and room < len(text) <= 4 * room:
        return wrap(printable(text.strip()), room)
    return excerpt(text, room)


def labelled(label: str, lines: list[str]) -> Iterator[str]:
    label = as_written(label)
    if len(label) > _LABELS - 2 or not lines:
        yield click.style(label, dim=True)
        label = ""
    for line in lines:
        marked = click.style(line, fg="red", bold=True) if line.strip() == "^" else line
        yield (click.style(label.ljust(_LABELS), dim=True) if label else " " * _LABELS) + marked
        label = ""


def _error_lines(errors: str, *, from_compiler: bool) -> list[str]:
    """A compiler's first error is the cause, and a crash's last. Whatever is cut is marked."""
    if not errors.strip():
        return []
    errors = errors.strip("\n")
    if from_compiler:
        return printable_lines(cut_with_a_mark(errors, _MOST_FROM_A_COMPILER)).split("\n")
    kept = errors.rsplit("\n", _ERROR_LINES)[-_ERROR_LINES:]
    earlier = errors.count("\n") + 1 - len(kept)
    lines = [printable_lines(shorten(line, _LONGEST_ERROR_LINE)) for line in kept]
    return [f"({plural(earlier, 'line')} before)", *lines] if earlier else lines
