"""Shows two texts around the first place where they differ, as the comparison sees it."""

import re
from itertools import zip_longest

from grader.core.checking.differences import WORD, last_number, mismatch
from grader.core.reports.terminal.columns import width
from grader.model import Rules
from grader.text import plural, printable

_CONTEXT_LINES, _MOST_LINES = 2, 7


def places_of_difference(rules: Rules, expected: str, output: str) -> tuple[int, int] | None:
    """An offset into each text, unless they are alike and a judge found some other fault."""
    if rules.compare == "exact":
        return mismatch(expected, output, rules.leniency)
    if rules.compare == "last-number":
        pairs = zip_longest([last_number(expected)], [last_number(output)])
    else:
        unit = re.compile(r"^.*", re.MULTILINE) if rules.compare == "lines" else WORD
        pairs = zip_longest(unit.finditer(expected), unit.finditer(output))
    for wanted, got in pairs:
        if got and not wanted:  # millions of blank lines may come before what is extra
            if extra := WORD.search(output, got.start()):
                line = output.rfind("\n", 0, extra.start()) + 1
                return len(expected.rstrip("\n")), max(got.start(), line)
            break
        left, right = (match[0].rstrip(" \t\r") if match else "" for match in (wanted, got))
        if places := mismatch(left, right, rules.leniency):
            return (
                wanted.start() + places[0] if wanted else len(expected.rstrip("\n")),
                got.start() + places[1] if got else len(output.rstrip("\n")),
            )
    return None


def excerpt(text: str, room: int, at: int | None = None, *, exact: bool = False) -> list[str]:
    """A few lines with nothing invisible in them, and a caret under the offset `at`."""
    if not text.strip("\n") and not (exact and text):
        return ["(nothing)"]
    lines = text.split("\n")
    row = text.count("\n", 0, at) if at is not None else 0
    column = at - text.rfind("\n", 0, at) - 1 if at is not None else 0
    first = max(0, row - _CONTEXT_LINES)
    count = max(row + 1, len(text.rstrip("\n").split("\n")))
    shown = [f"({plural(first, 'line')} before)"] if first else []
    for index in range(first, min(count, first + _MOST_LINES)):
        line = lines[index] + ("\n" if exact and index < len(lines) - 1 else "")
        marked = at is not None and index == row
        visible, caret = _window(line, column if marked else 0, room)
        shown += [visible, " " * caret + "^"] if marked else [visible]
    if count > first + _MOST_LINES:
        shown.append(f"({plural(count - first - _MOST_LINES, 'more line')})")
    return shown


def _window(line: str, column: int, room: int) -> tuple[str, int]:
    """The part of a line that fits, and where `column` lands in it."""
    last = len(line.rstrip(" \n"))
    start = max(0, column - room)
    cells = [
        "·" if character == " " and index >= last else printable(character)
        for index, character in enumerate(line[start : column + room + 1], start)
    ]
    before, after = cells[: column - start], cells[column - start :]
    if start or width("".join(cells)) > room:
        while width("".join(before)) > room // 2:
            before, start = before[1:], 1
        before = ["...", *before] if start else before
        if width("".join(before + after)) > room:
            while width("".join(before + after)) > room - 3:
                after.pop()
            after.append("...")
    return "".join(before + after), width("".join(before))
