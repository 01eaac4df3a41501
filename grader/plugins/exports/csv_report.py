"""`--format csv`: the standings as one rectangular table, as RFC 4180 lays it out."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from grader.model import Event, Ranking, Report, Result, Ruling, Score, Tries, Verdict
from grader.reports import (
    Board,
    Cell,
    Row,
    as_text_in_a_sheet,
    best_first,
    boards,
    country_names,
    group_names,
    scores,
    wording,
)
from grader.text import as_written, as_written_lines

Record = dict[str, Cell]
_PERSON = ("board", "rank", "contestant", "name", "country", "group", "points")
_PER_EVENT = ("points", "language", "verdict", "failure", "hint", "ruling")
_TRIES = ("tries", "minute", "first")


def render(report: Report) -> str:
    tables = boards(report, report.request.by)
    is_of_people = not tables or tables[0].subject == "Contestant"
    if not is_of_people:
        columns, records = _teams(tables[0])
    else:
        ranker = report.contest.ranker
        person = dict.fromkeys((*_PERSON, *ranker.columns))
        events = report.contest.counted_events.values()
        per_event = [f"{each.name} {key}" for each in events for key in _keys(each, ranker)]
        columns, records = [*person, *per_event, "skipped"], _people(report, tables)
    about = ("status", "affiliation", "members") if is_of_people else ()
    columns += ["undecided", *about, "final", "provisional"]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_text, columns))
    flags = {"provisional": _yes(report.provisional), "final": _yes(report.contest.final)}
    writer.writerows([_cell(c, flags.get(c, each.get(c))) for c in columns] for each in records)
    return text.getvalue()


def _keys(event: Event, ranker: Ranking) -> Iterator[str]:
    yield from _TRIES if ranker.counts_tries else ()
    yield from _PER_EVENT
    yield from ("value", "best") if event.rules.objective else ()
    yield from ("credits",) if ranker.gives_credits else ()


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"


def _cell(column: str, cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    if column.endswith(("ruling", "rulings")):  # only a reason may have several lines
        return as_text_in_a_sheet(as_written_lines(cell))
    return _text(cell)


def _text(text: str) -> str:
    return as_text_in_a_sheet(as_written(text))


def _teams(board: Board) -> tuple[list[str], Iterable[Record]]:
    """Countries or user groups."""
    figures = [column.lower() for column in board.columns]
    records = (
        _place(board, row)
        | dict(zip(figures, (*row.cells[:-1], row.score), strict=True))
        | {"rulings": _rulings(row.rulings)}
        for row in board.rows
    )
    return ["board", "rank", "name", *figures, "rulings"], records


def _place(board: Board, row: Row) -> Record:
    undecided = "; ".join(row.undecided)
    return {"board": board.title, "rank": row.rank, "name": row.name, "undecided": undecided}


def _rulings(rulings: Iterable[Ruling]) -> str:
    return "; ".join(f"{each.contestant}, {each.event}, {wording.ruled(each)}" for each in rulings)


def _people(report: Report, tables: Sequence[Board]) -> Iterator[Record]:
    contest = report.contest
    countries, groups = country_names(contest), group_names(contest)
    entries = best_first(each for each in report.results if each.counts)
    skipped: defaultdict[str, list[str]] = defaultdict(list)
    for each in contest.skipped:
        folder = each.file.split("/")[1]
        skipped[folder if folder in contest.contestants else ""].append(
            f"{each.file}: {wording.why_skipped(each)}"
        )

    def person(board: Board, who: str) -> Record:
        known = contest.contestants.get(who)
        return {
            "board": board.title,
            "contestant": who,
            "status": known.status if known else None,
            "affiliation": known.affiliation if known else None,
            "members": "; ".join(known.members) if known else None,
            "country": countries.get(who),
            "group": groups.get(who),
            "skipped": "; ".join(skipped.get(who, ())),
        }

    for board in tables:
        for row in board.rows:
            assert row.standing
            who = row.standing.contestant
            record = person(board, who) | _place(board, row) | {"points": row.standing.points}
            record.update(row.standing.totals)
            for event in board.events:
                own = entries.get((who, event), [])
                own = [result for result in own if board.language in (None, result.language)]
                record |= _event(row, event, row.standing.scores.get(event), own)
            yield record
    if report.request.by == "overall":  # so that no file and nobody is left out silently
        listed = {*skipped, *filter(contest.is_disqualified, contest.contestants)}
        for who in sorted(listed - {place.contestant for place in report.standings}):
            yield person(tables[0], who) | {"name": contest.contestants[who].name if who else ""}


def _event(row: Row, event: str, score: Score | None, results: Sequence[Result]) -> Record:
    failed = [result for result in results if result.verdict is not Verdict.ACCEPTED]
    record: Record = dict.fromkeys(_PER_EVENT)
    # An empty cell says "not known" to a reader, and to a program that expects a number or none.
    record["points"] = score.points if score and (score.points or not score.undecided) else None
    if results:
        record["language"], record["verdict"] = results[0].language, results[0].verdict
    failures = (f"{PurePosixPath(each.file).name}: {wording.reason(each)}" for each in failed)
    record["failure"] = "; ".join(failures)
    record["hint"] = "; ".join(dict.fromkeys(result.hint for result in failed if result.hint))
    reasons = [ruling.reason for ruling in row.rulings if ruling.event == event]
    reasons += [f"{PurePosixPath(each.file).name}: {each.note}" for each in results if each.ruling]
    record["ruling"] = "; ".join(reasons)
    # A sum over some of the cases would pass for a good value.
    if results and (measure := results[0].measure) and not measure.cases:
        record["value"], record["best"] = measure.value, measure.best
    record["credits"] = scores.made_up(score) if score else None
    if score and score.tries:
        record |= _tries(score.tries)
    return {f"{event} {key}": cell for key, cell in record.items()}


def _tries(tries: Tries) -> Record:
    return {"tries": tries.judged, "minute": tries.minute, "first": "yes" if tries.first else None}
