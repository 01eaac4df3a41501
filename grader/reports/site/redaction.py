"""What everyone may see of a result, which is less than its contestant may."""

import re
from pathlib import PurePath

from msgspec.structs import replace

from grader.feedback.redaction import for_contestant
from grader.model import Outcome, Result, Verdict

# Wider than an address, since a message may quote only part of one.
_AROUND_AN_AT = re.compile(r"[^\s'\"]+@[^\s'\"]*")


def for_everyone(result: Result) -> Result:
    result = for_contestant(result)
    return replace(
        result,
        file=PurePath(result.file).name,
        note=_message(result.verdict, result.note),
        outcomes=tuple(
            Outcome(each.verdict, message=_message(each.verdict, each.message))
            for each in result.outcomes
        ),
    )


def _message(verdict: Verdict, message: str) -> str:
    if verdict.undecided:  # it is about the grader's machine or the plugin's code
        return ""
    if verdict in (Verdict.COMPILE_ERROR, Verdict.RUNTIME_ERROR):  # it may quote the source
        place = re.match(r"line [0-9]{1,7}(?=:)", message)
        return f"at {place[0]}" if place else ""
    return _AROUND_AN_AT.sub("[address]", message)
