"""`grade check --format json`: the usual report, less all that is hidden, with the failing runs."""

from msgspec.structs import replace

from grader.feedback.checking import Check
from grader.feedback.redaction import for_contestant
from grader.model import Case, Outcome
from grader.reports.json_report import document, dump


def render(check: Check) -> str:
    result, withheld = for_contestant(check.result), check.event.withheld or ()
    public = [_run(case, outcome) for case, outcome in result.failures() if not case.hidden]
    return dump(
        document(replace(check.report, results=(result,)))
        | {
            "withheld": withheld,
            "failures": public,
            "smallest": _run(*check.smallest) if check.smallest else None,
        }
    )


def _run(case: Case, outcome: Outcome) -> dict[str, object]:
    evidence = outcome.evidence
    return {
        "name": case.name,
        "verdict": outcome.verdict,
        "message": outcome.message,
        "input": _valid(case.input),
        "expected": None if case.expect is None else _valid(case.expect),
        "output": _valid(evidence.output if evidence else ""),
        "stderr": _valid(evidence.errors if evidence else ""),
        "transcript": [(who, _valid(line)) for who, line in evidence.transcript]
        if evidence
        else [],
    }


def _valid(text: str) -> str:
    """JSON cannot hold bytes that were not UTF-8, so they are spelt out."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
