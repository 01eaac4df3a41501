"""`--format json`. Keys are added over time, and none is removed or changed."""

import msgspec

from grader.model import Case, Outcome, Report, Result
from grader.ranking.boards import boards

FORMAT = 1


def render(report: Report) -> str:
    return dump(document(report))


def document(report: Report) -> dict[str, object]:
    contest = report.contest
    return {
        "format": FORMAT,
        "title": contest.title,
        "sandbox": report.sandbox,
        "provisional": report.provisional,
        "runs": {"executed": report.executed, "cached": report.cached},
        "results": [_encoded(result) for result in report.results],
        "references": [_encoded(result) for result in report.references],
        "rulings": contest.rulings,
        "standings": [
            {"rank": place.rank, "contestant": place.contestant, "points": place.points}
            for place in report.standings
        ],
        "boards": boards(report, report.by),
        "contestants": [
            {
                "contestant": each.id,
                "name": each.name,
                "country": each.country,
                "group": each.group,
            }
            for each in contest.contestants.values()
        ],
        "skipped": contest.skipped,
    }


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
        "verdict": result.verdict,
        "points": result.points,
        "note": result.note or None,
        "hint": result.hint or None,
        "cases": [_case_fields(case, outcome) for case, outcome in result.judged()],
    }


def _case_fields(case: Case, outcome: Outcome) -> dict[str, object]:
    return {
        "name": case.name,
        "group": case.group or None,
        "verdict": outcome.verdict,
        "hidden": case.hidden,
        "seconds": outcome.seconds,
        "message": outcome.message,
    }
