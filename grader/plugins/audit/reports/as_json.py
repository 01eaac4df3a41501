"""`grade audit --format json`. Keys are added over time, and none is removed or changed."""

from collections.abc import Iterable

from grader.grading import brief_run_fields, dump
from grader.model import Attempt
from grader.plugins.audit.findings import Audit
from grader.plugins.audit.reports.pasting import as_fixture

FORMAT = 1


def render(audit: Audit) -> str:
    return dump(
        {
            "format": FORMAT,
            "doubts": [
                {"event": each.event, "case": each.case.name, "files": _files(each.attempts)}
                | brief_run_fields(each.case, each.outcome)
                | {
                    "agreeing": each.agreeing,
                    "passing": each.passing,
                    "references": each.references,
                }
                for each in audit.doubts
            ],
            "escapes": [
                {"event": each.attempt.event, "file": each.attempt.program.file}
                | brief_run_fields(each.case, each.outcome)
                | {"fixture": as_fixture(audit.events[each.attempt.event], each.case)}
                for each in audit.escapes
            ],
            "clusters": [
                {"event": each.event, "files": _files(each.attempts)}
                | brief_run_fields(each.case, each.outcome)
                for each in audit.clusters
            ],
            "similar": [
                {"event": each.event, "files": _files(each.attempts), "score": round(each.score, 3)}
                for each in audit.similar
            ],
            "close-calls": [
                {
                    "file": each.attempt.program.file,
                    "case": each.case,
                    "seconds": each.seconds,
                    "limit": each.limit,
                    "timed-out": each.timed_out,
                }
                for each in audit.close_calls
            ],
            "failing-references": [each.file for each in audit.failing_references],
            "searched": [
                {
                    "event": name,
                    "entries": s.entries,
                    "inputs": s.inputs,
                    "obstacle": s.obstacle or None,
                }
                for name, s in audit.searches.items()
            ],
        }
    )


def _files(attempts: Iterable[Attempt]) -> list[str]:
    return [each.program.file for each in attempts]
