"""What `grade verify` prints: each event's findings and solutions, as text or as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import PurePath

import click
from tabulate import tabulate

from grader.grading import dump, findings, fit, page_width, spoken, wrap
from grader.model import Event, Finding, LimitOrigin, Verdict
from grader.plugins.authoring.verification import SolutionRow, Verification
from grader.text import printable

FORMAT = 1
_ORIGINS = {
    LimitOrigin.GIVEN: "as given",
    LimitOrigin.BORROWED: "as its file for DOMjudge has it",
    LimitOrigin.DERIVED: "as derived",
    LimitOrigin.DEFAULT: "by default",
    LimitOrigin.PENDING: "for want of a right solution to derive one from",
}
_NARROWEST_NAME, _OTHER_COLUMNS = 16, 52


def render_text(events: Mapping[str, Verification], of_contest: Sequence[Finding]) -> str:
    blocks = []
    for name, verified in events.items():
        blocks.append(findings.render({name: verified.findings}))
        if verified.event and verified.solutions:
            lines = [*_table(verified.solutions), *_limit(verified.event, verified.fitting_limit)]
            blocks.append("".join(f"  {line}".rstrip() + "\n" for line in lines))
    if of_contest:
        blocks.append(findings.render({"contest.yaml": of_contest}))
    if len(events) > 1:
        blocks.append(_summary(events))
    return "\n".join(blocks)


def render_json(events: Mapping[str, Verification], of_contest: Sequence[Finding]) -> str:
    listed = [
        {
            "event": name,
            "sound": verified.sound,
            "time-limit": verified.event and verified.event.rules.limits.time,
            "findings": _finding_fields(verified.findings),
            "solutions": list(map(_solution_fields, verified.solutions)),
        }
        for name, verified in events.items()
    ]
    return dump({"format": FORMAT, "events": listed, "findings": _finding_fields(of_contest)})


def _finding_fields(found: Sequence[Finding]) -> list[dict[str, str]]:
    return [{"level": each.level.lower(), "text": printable(each.text)} for each in found]


def _solution_fields(row: SolutionRow) -> dict[str, object]:
    return {
        "file": row.file,
        "expected": row.expected,
        "verdict": row.verdict,
        "points": row.points,
        "agrees": row.agrees,
        "seconds": row.seconds,
    }


def _table(rows: Sequence[SolutionRow]) -> list[str]:
    """Solutions stand under their folders, which say what they should get."""
    table: list[list[str]] = []
    room = max(page_width() - _OTHER_COLUMNS, _NARROWEST_NAME)
    for folder, inside in groupby(rows, key=lambda row: PurePath(row.file).parent.name):
        if folder:
            table.append([fit(printable(f"{folder}/"), room)])
        for row in inside:
            name = "  " * bool(folder) + printable(PurePath(row.file).name)
            points = "" if row.agrees is None else f"{row.points:g}"
            table.append([fit(name, room), _verdict(row), points, *_time(row)])
    headers = ("Solution", "Verdict", "Points", "Time", "Of limit")
    alignment = ("left", "left", "right", "right", "right")
    return tabulate(
        table, headers, disable_numparse=True, colalign=alignment, preserve_whitespace=True
    ).split("\n")


def _verdict(row: SolutionRow) -> str:
    if row.agrees is False:
        return click.style(f"{spoken(row.verdict)} (!)", fg="red", bold=True)
    return click.style(spoken(row.verdict), fg="green" if row.agrees else "yellow")


def _time(row: SolutionRow) -> tuple[str, str]:
    if row.seconds is None or row.limit is None:
        return "", ""
    is_over = row.seconds > row.limit or row.verdict is Verdict.TIME_LIMIT
    return f"{row.seconds:.2f} s", "over" if is_over else f"{row.seconds / row.limit:.0%}"


def _limit(event: Event, fitting: float | None) -> Iterator[str]:
    limit, origin = event.rules.limits.time, event.timing.origin
    text = f"The time limit is {limit:g} s, {_ORIGINS[origin]}."
    if fitting not in (None, limit) and origin is not LimitOrigin.PENDING:
        text += f" The right solutions now call for {fitting:g} s"
        text += "." if origin is LimitOrigin.GIVEN else "; to derive it anew, pass --derive-limits."
    yield from wrap(text, page_width() - 2)


def _summary(events: Mapping[str, Verification]) -> str:
    unsound = [name for name, verified in events.items() if not verified.sound]
    text = f"{len(events) - len(unsound)} of {len(events)} events are sound."
    if unsound:
        text += f" Not sound: {printable(', '.join(unsound))}."
    return "\n".join(wrap(text, page_width())) + "\n"
