"""`--format json`. Keys are added over time, and none is removed or changed.

Every key is spelt out here, so that renaming a field elsewhere cannot change one.
"""

from collections.abc import Mapping
from datetime import UTC, datetime

import msgspec

from grader import __version__
from grader.core.ranking.boards import Board, Row, boards
from grader.model import (
    AttemptRuling,
    Case,
    Changes,
    Mark,
    Outcome,
    Place,
    Ranking,
    Report,
    Result,
    Ruling,
    Tries,
)

FORMAT = 1


def render(report: Report) -> str:
    return dump(document(report))


def document(report: Report) -> dict[str, object]:
    contest = report.contest
    return {
        "format": FORMAT,
        "version": __version__,
        "made": in_utc(datetime.now(UTC)),
        "title": contest.title,
        "ranking": contest.ranking,
        "sandbox": report.sandbox,
        "provisional": report.provisional,
        "runs": {"executed": report.executed, "cached": report.cached},
        "results": [_encoded(result) for result in report.results],
        "references": [_encoded(result) for result in report.references],
        "rulings": [_ruling_fields(each) for each in contest.rulings],
        "attempt-rulings": [_attempt_ruling_fields(each) for each in contest.attempt_rulings],
        "standings": standings_fields(report),
        "boards": [_board_fields(board) for board in boards(report, report.by)],
        "contestants": [
            {
                "contestant": each.id,
                "name": each.name,
                "country": each.country,
                "group": each.group,
            }
            for each in contest.contestants.values()
        ],
        "skipped": [{"file": each.file, "reason": each.reason} for each in contest.skipped],
        **(_changes_fields(report.changes) if report.changes else {}),
    }


def standings_fields(report: Report) -> list[dict[str, object]]:
    places = []
    for place in report.standings:
        fields = {"rank": place.rank, "contestant": place.contestant, "points": place.points}
        if report.contest.ranking is Ranking.ICPC:
            tries = _tries_fields(place.tries)
            fields |= {"solved": place.solved, "penalty": place.penalty, "tries": tries}
        places.append(fields)
    return places


def in_utc(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def dump(document: object) -> str:
    return msgspec.json.format(msgspec.json.encode(document), indent=2).decode() + "\n"


def _encoded(result: Result) -> msgspec.Raw:
    """Encoded one at a time, so that a large contest is never held as dictionaries."""
    return msgspec.Raw(msgspec.json.encode(_result_fields(result)))


def _result_fields(result: Result) -> dict[str, object]:
    return {
        **({} if result.contestant is None else {"contestant": result.contestant}),
        "event": result.event,
        "language": result.language,
        "file": result.file,
        "sha256": result.sha256,
        "received": in_utc(result.received) if result.received else None,
        "verdict": result.verdict,
        "points": result.points,
        "note": result.note or None,
        "hint": result.hint or None,
        "plea": result.plea or None,
        "cases": [_case_fields(case, outcome) for case, outcome in result.judged()],
    }


def _case_fields(case: Case, outcome: Outcome) -> dict[str, object]:
    return {
        "name": case.name,
        "group": case.group or None,
        "verdict": outcome.verdict,
        **({"score": outcome.score} if 0 < outcome.score < 1 else {}),
        "hidden": case.hidden,
        "seconds": outcome.seconds,
        "message": outcome.message,
    }


def _ruling_fields(ruling: Ruling) -> dict[str, object]:
    return {
        "contestant": ruling.contestant,
        "event": ruling.event,
        "points": ruling.points,
        "reason": ruling.reason,
    }


def _attempt_ruling_fields(ruling: AttemptRuling) -> dict[str, object]:
    return {
        "contestant": ruling.contestant,
        "event": ruling.event,
        "file": ruling.file,
        "verdict": "accepted" if ruling.accepted else "rejected",
        "reason": ruling.reason,
    }


def _tries_fields(tries: Mapping[str, Tries]) -> dict[str, object]:
    return {
        event: {
            "judged": each.judged,
            "waiting": each.waiting,
            "minute": each.minute,
            "first": each.first,
        }
        for event, each in tries.items()
    }


def _board_fields(board: Board) -> dict[str, object]:
    return {
        "title": board.title,
        "subject": board.subject,
        "columns": board.columns,
        "rows": [_row_fields(row) for row in board.rows],
        "events": board.events,
        "division": board.division,
        "language": board.language,
    }


def _row_fields(row: Row) -> dict[str, object]:
    return {
        "rank": row.rank,
        "name": row.name,
        "cells": row.cells,
        "score": row.score,
        "contestant": row.contestant,
        "rulings": [_ruling_fields(each) for each in row.rulings],
        "undecided": row.undecided,
        **({"tries": _tries_fields(row.tries)} if row.tries else {}),
    }


def _changes_fields(changes: Changes) -> dict[str, object]:
    def mark(each: Mark | None) -> object:
        return each and {"verdict": each.verdict, "points": each.points}

    def place(each: Place | None) -> object:
        if each and each.solved is not None:
            return {
                "rank": each.rank,
                "points": each.points,
                "solved": each.solved,
                "penalty": each.penalty,
            }
        return each and {"rank": each.rank, "points": each.points}

    return {
        "changes": [
            {"file": file, "was": mark(was), "now": mark(now)}
            for file, (was, now) in changes.results.items()
        ],
        "rank-changes": [
            {"contestant": who, "was": place(was), "now": place(now)}
            for who, (was, now) in changes.places.items()
        ],
    }
