"""`--format json`. Keys are added over time, and none is removed or changed.

A key is spelt out here, unless the value that it comes from says that its fields are keys.
"""

from datetime import UTC, datetime

import msgspec

from grader import __version__
from grader.core.ranking.boards import Board, Row, boards
from grader.core.reports.scores import measure_fields, result_measure_fields
from grader.model import (
    AttemptRuling,
    Case,
    Changes,
    Contestant,
    Event,
    Measure,
    Outcome,
    Place,
    Ranking,
    Report,
    Result,
    Standing,
    Status,
    Verdict,
)

FORMAT = 1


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
        "final": contest.final,
        "events": [_event_fields(each) for each in contest.events.values()],
        "runs": {"executed": report.executed, "cached": report.cached},
        "results": [_encoded(result) for result in report.results],
        "references": [_encoded(result) for result in report.references],
        "rulings": contest.rulings,
        "attempt-rulings": [_attempt_ruling_fields(each) for each in contest.attempt_rulings],
        "standings": [
            fields | _credits_fields(each, contest.ranker)
            for fields, each in zip(standings_fields(report), report.standings, strict=True)
        ],
        "boards": [
            _board_fields(board, contest.ranker) for board in boards(report, report.request.by)
        ],
        "contestants": [_contestant_fields(each) for each in contest.contestants.values()],
        "skipped": [{"file": each.file, "reason": each.reason} for each in contest.skipped],
        **(changes_fields(report.changes) if report.changes else {}),
    }


def standings_fields(report: Report) -> list[dict[str, object]]:
    return [
        {"rank": each.rank, "contestant": each.contestant, "points": each.points}
        | {**each.totals, **_tries_fields(each, report.contest.ranker), **_values_fields(each)}
        for each in report.standings
    ]


def in_utc(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def dump(document: object) -> str:
    return msgspec.json.format(msgspec.json.encode(document), indent=2).decode() + "\n"


def _event_fields(event: Event) -> dict[str, object]:
    always = {"event": event.name, "label": event.label or None, "practice": event.practice}
    return {**always, **({"objective": event.rules.objective} if event.rules.objective else {})}


def _contestant_fields(each: Contestant) -> dict[str, object]:
    given = {
        "affiliation": each.affiliation,
        "members": each.members,
        "status": each.status is not Status.RANKED and each.status,
        "extra-time": each.extra_time,
        "started": each.started and in_utc(each.started),
    }
    always = {
        "contestant": each.id,
        "name": each.name,
        "country": each.country,
        "group": each.group,
    }
    return always | {key: value for key, value in given.items() if value}


def _encoded(result: Result) -> msgspec.Raw:
    """Encoded one at a time, so that a large contest is never held as dictionaries."""
    return msgspec.Raw(msgspec.json.encode(_result_fields(result)))


def _result_fields(result: Result) -> dict[str, object]:
    measured = result.measured() if result.bests else {}
    return {
        **({} if result.contestant is None else {"contestant": result.contestant}),
        "event": result.event,
        "language": result.language,
        "file": result.file,
        "sha256": result.sha256,
        "received": in_utc(result.received) if result.received else None,
        "verdict": result.verdict,
        "points": result.points,
        **result_measure_fields(result),
        **({} if result.contestant is None else counting_fields(result)),
        "note": result.note or None,
        "hint": result.hint or None,
        "plea": result.plea or None,
        "cases": [
            _case_fields(case, outcome, measured.get(case.name))
            for case, outcome in result.judged()
        ],
    }


def counting_fields(result: Result) -> dict[str, object]:
    why = result.uncounted or (Verdict.LATE if result.verdict is Verdict.LATE else None)
    return {"counts": not why, "uncounted": why}


def _case_fields(case: Case, outcome: Outcome, measure: Measure | None) -> dict[str, object]:
    return {
        "name": case.name,
        "group": case.group or None,
        "verdict": outcome.verdict,
        **({"score": outcome.score} if 0 < outcome.score < 1 else {}),
        **measure_fields(measure),
        "hidden": case.hidden,
        "seconds": outcome.seconds,
        "message": outcome.message,
    }


def _attempt_ruling_fields(ruling: AttemptRuling) -> dict[str, object]:
    return {
        "contestant": ruling.contestant,
        "event": ruling.event,
        "file": ruling.file,
        "verdict": ruling.verdict,
        "reason": ruling.reason,
    }


def _tries_fields(standing: Standing, ranker: Ranking) -> dict[str, object]:
    tries = {event: score.tries for event, score in standing.scores.items() if score.tries}
    return {"tries": tries} if tries or ranker.counts_tries else {}


def _values_fields(standing: Standing) -> dict[str, object]:
    values = {
        event: measure_fields(score.measure)
        for event, score in standing.scores.items()
        if score.measure and not score.measure.cases
    }
    return {"values": values} if values else {}


def _credits_fields(standing: Standing, ranker: Ranking) -> dict[str, object]:
    credits = {
        event: [
            {"group": each.group or None, "points": each.shown_points, "file": each.file}
            for each in score.credits
        ]
        for event, score in standing.scores.items()
    }
    return {"credits": credits} if ranker.gives_credits else {}


def _board_fields(board: Board, ranker: Ranking) -> dict[str, object]:
    return {
        "title": board.title,
        "subject": board.subject,
        "columns": board.columns,
        "rows": [_row_fields(row, ranker) for row in board.rows],
        "events": board.events,
        "division": board.division,
        "language": board.language,
    }


def _row_fields(row: Row, ranker: Ranking) -> dict[str, object]:
    return {
        "rank": row.rank,
        "name": row.name,
        "cells": row.cells,
        "score": row.score,
        "contestant": row.contestant,
        "rulings": row.rulings,
        "undecided": row.undecided,
        **(_tries_fields(row.standing, ranker) if row.standing else {}),
    }


def changes_fields(changes: Changes) -> dict[str, object]:
    def place(each: Place | None) -> object:
        return each and {"rank": each.rank, "points": each.points, **each.totals}

    return {
        "changes": [
            {"file": file, "was": was, "now": now} for file, (was, now) in changes.results.items()
        ],
        "rank-changes": [
            {"contestant": who, "was": place(was), "now": place(now)}
            for who, (was, now) in changes.places.items()
        ],
    }
