"""Turns a roster's rows into teams, or names the rows that are bad."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from grader.errors import GradeError, suggestion
from grader.files.reading import blamed_on_file, shown
from grader.model import Contestant, Status
from grader.model.contestant import MOST_MINUTES
from grader.plugins.server.roster.headings import ONE_MEMBER, read_headings
from grader.plugins.server.roster.naming import same_name
from grader.plugins.server.roster.sheets import MOST_TEAMS, Moment, Row, read_table
from grader.text import as_written, normalized, shorten

_LONGEST_TEXT, _MOST_MEMBERS, _MOST_FAULTS = 200, 50, 20
# Text that was pasted from a page or a chat has these, and nobody can see them to take them out.
_STRAYS = re.compile("[\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]")
_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")
_FOOTER = re.compile(r"((grand |sub)?totals?|sum|count)(:.*| \d+( teams)?)?|[-=_*`~.]+", re.I)
_MINUTES = re.compile(r"\+?(\d{1,7})([.,]0{1,2})? ?(m|min|mins|minutes?)?\.?", re.IGNORECASE)


class Team(Struct, frozen=True):
    """What a row gives. Its `status` is None where it says nothing, and its id may be empty."""

    row: int
    given: Contestant
    status: Status | None


class Faults:
    """Gathers a roster's bad rows, so that all can be put right at once."""

    def __init__(self, path: Path) -> None:
        self._file = shown(path)
        self._found: list[tuple[int, str]] = []

    @contextmanager
    def in_row(self, number: int) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self._found.append((number, str(error)))

    def check(self) -> None:
        lines = [f"{self._file}, row {row}: {cause}" for row, cause in sorted(self._found)]
        if len(lines) > _MOST_FAULTS:
            lines[_MOST_FAULTS:] = [f"and {len(lines) - _MOST_FAULTS:,} more"]
        if lines:
            raise GradeError("\n".join(lines))


def read_teams(path: Path, notify: Callable[[str], None]) -> list[Team]:
    faults, teams = Faults(path), []
    with blamed_on_file(path):
        headings, *rows = read_table(path)
    with faults.in_row(headings.number):
        columns = read_headings(headings.cells)
    faults.check()
    if len(columns) > 1:  # where two lists were joined, the headings come again
        rows = [row for row in rows if row.cells != headings.cells]
    if not rows:
        raise GradeError(f"{shown(path)}: it has no team under its headings")
    if len(rows) > MOST_TEAMS:
        raise GradeError(f"{shown(path)}: it has more than the limit of {MOST_TEAMS:,} teams")
    width = max(place for place, heading in enumerate(headings.cells, 1) if heading.strip())
    for row in rows:
        with faults.in_row(row.number):
            _check_width(row, width)
            teams.append(_team(row, columns))
    _check_repeats(teams, faults)
    faults.check()
    if ignored := _ignored(headings.cells[:width], rows, columns):
        notify(f"{shown(path)}: these columns are ignored, and not stored: {', '.join(ignored)}")
    return teams


def _ignored(headings: Sequence[str], rows: Sequence[Row], known: Mapping[int, str]) -> list[str]:
    used = {place for row in rows for place, cell in enumerate(row.cells) if cell.strip()}
    return [
        shorten(" ".join(heading.split()), 40) or f"column {place + 1}"
        for place, heading in enumerate(headings)
        if place in used and place not in known
    ]


def _check_width(row: Row, width: int) -> None:
    if beyond := next(filter(str.strip, row.cells[width:]), None):
        raise ValueError(
            f"{shorten(beyond.strip(), 40)!r} is under no heading; give its column one, "
            "or put quotes around a cell that holds the separator"
        )


def _team(row: Row, columns: Mapping[int, str]) -> Team:
    texts: dict[str, str] = {}
    members: list[str] = []
    for place, column in columns.items():
        cell = row.cells[place] if place < len(row.cells) else ""
        if isinstance(cell, Moment):
            raise ValueError(f"{column} is a date or a time, {cell}; format it as text, and retype")
        if column == "members":
            # Beside a semicolon or a line break, a comma is part of a name, as in "One, Sample".
            parts = re.split("[;；\n]" if re.search("[;；\n]", cell.strip()) else "[,，、،]", cell)
            members += (_text("a member", part).strip(", ") for part in parts)
        elif column == ONE_MEMBER:
            members.append(_text("a member", cell))
        elif text := _text(column, cell):
            texts[column] = text
    if "name" not in texts:
        raise ValueError("it has no name")
    if "id" not in texts and _FOOTER.fullmatch(texts["name"]):
        raise ValueError(f"{texts['name']!r} looks like no team; delete the row, or give it an id")
    if len(members := list(filter(None, members))) > _MOST_MEMBERS:
        raise ValueError(f"it has more than the limit of {_MOST_MEMBERS} members")
    status = _status(texts["status"]) if "status" in texts else None
    given = Contestant(
        id=re.sub(r"^(\d+)\.0$", r"\1", texts.get("id", "")),
        name=texts["name"],
        country=texts.get("country"),
        group=texts.get("group"),
        affiliation=texts.get("affiliation"),
        members=tuple(members),
        status=status or Status.RANKED,
        extra_time=_minutes(texts.get("extra-time", "0")),
    )
    return Team(row.number, given, status)


def _text(what: str, cell: str) -> str:
    text = " ".join(_STRAYS.sub("", cell).split())
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"{what} is longer than the limit of {_LONGEST_TEXT} characters")
    if as_written(text) != text:
        raise ValueError(f"{what} has a control character: {as_written(text)}")
    if _FORMULA_ERROR.fullmatch(text):
        raise ValueError(f"{what} is {text}, from a formula that failed")
    return normalized("NFC", text)


def _status(text: str) -> Status:
    try:
        return Status(text.lower())
    except ValueError:
        raise ValueError(f"{text!r} is no status; {suggestion(text, Status)}") from None


def _minutes(text: str) -> int:
    found = _MINUTES.fullmatch(text)
    if not found or int(found[1]) > MOST_MINUTES:
        raise ValueError(
            f"extra-time must be whole minutes, from 0 to {MOST_MINUTES:,}, not {text!r}"
        )
    return int(found[1])


def _check_repeats(teams: Sequence[Team], faults: Faults) -> None:
    by_id: dict[str, Team] = {}
    by_name: dict[str, Team] = {}
    for team in teams:
        who, name = team.given.id, team.given.name
        with faults.in_row(team.row):
            if who and (first := by_id.setdefault(who.casefold(), team)) is not team:
                raise ValueError(f"the id {who} is in row {first.row} too")
            first = by_name.setdefault(same_name(name), team)
            if first is not team and not (who and first.given.id):
                raise ValueError(
                    f"the name {name!r} is in row {first.row} too; "
                    "if they are two teams, give each an id"
                )
