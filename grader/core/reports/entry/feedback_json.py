"""`grade check --format json`: the usual report, less all that is hidden, with the failing runs."""

from grader.core.feedback.checking import Check
from grader.core.reports.cases import readable
from grader.core.reports.json_report import document, dump
from grader.model import Blob, Case, Evidence, Outcome, as_blob


def render(check: Check) -> str:
    feedback = check.result
    failures = [_run(*pair) for pair in feedback.failures() if not pair[0].hidden]
    smallest = _run(*feedback.smallest) if feedback.smallest else None
    added = {"withheld": check.event.withheld, "failures": failures, "smallest": smallest}
    return dump(document(check.report) | added)


def brief_run_fields(case: Case, outcome: Outcome) -> dict[str, object]:
    fields = _run(case, outcome)
    return {key: fields[key] for key in ("input", "expected", "output", "verdict", "message")}


def _run(case: Case, outcome: Outcome) -> dict[str, object]:
    evidence = outcome.evidence or Evidence("", "")
    return {
        "name": case.name,
        "verdict": outcome.verdict,
        "message": outcome.message,
        "input": _valid(case.input),
        "expected": None if case.expect is None else _valid(case.expect),
        "output": _valid(evidence.output),
        "stderr": _valid(evidence.errors),
        "transcript": [(who, _valid(line)) for who, line in evidence.transcript],
        "args": [_valid(each) for each in case.args],
        "now": case.now,
        "files": {name: _text(data) for name, data in case.environment.files.items()},
        "file": _file(case, evidence) if evidence.file else None,
    }


def _file(case: Case, evidence: Evidence) -> dict[str, object]:
    written = None if evidence.written is None else _text(as_blob(evidence.written))
    expected = _text(case.answer_files[evidence.file])
    return {"name": evidence.file, "expected": expected, "written": written}


def _text(data: Blob) -> str:
    return _valid(readable(data).text())


def _valid(text: str) -> str:
    """JSON cannot hold bytes that were not UTF-8, so they are spelt out."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
