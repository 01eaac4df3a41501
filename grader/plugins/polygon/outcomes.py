"""Reads a judgement from the way that a testlib program ended, and from what it said."""

import math
import re

from grader.checkers import Award, Judgement, Run, first_words, last_words, tool_failure

OK, POINTS = 0, 7  # the exit statuses of a program that has found no fault
_REJECTIONS = (1, 2, 4, 8)  # wrong answer, presentation error, surplus output, early end
_PARTIAL_BASES = (0, 50)  # `_pc(n)` ends with n, above one of these
_VERDICT = re.compile(
    rb"^(?:ok|wrong answer|wrong output format|unexpected eof|FAIL"
    rb"|points (?P<points>\S+)|partially correct \((?P<percent>[0-9]{1,4})\))(?!\S)",
    re.MULTILINE,
)
_CRASH = re.compile(rb"^(?:Traceback \(most recent call|Exception in thread )", re.MULTILINE)


def judgement_of(run: Run, tool: str, full_score: float | None) -> Judgement:
    """With no `full_score`, any points that it gives are the judgement's `award`."""
    verdict = _VERDICT.search(run.stderr)
    # The first such line is testlib's own. What follows may quote the entry.
    said = last_words(run.stderr[verdict.start() if verdict else 0 :])
    message = said.removeprefix("wrong answer").strip()
    percent = int(verdict["percent"]) if verdict and verdict["percent"] else None
    is_partial = percent is not None and any(
        (base + percent) % 256 == run.status for base in _PARTIAL_BASES
    )
    told = first_words(run.stderr)
    if run.exceeded:
        return tool_failure(tool, said, run)
    if percent is not None and is_partial:
        return Judgement(min(percent / 100, 1), message, judge_message=told)
    if run.status == OK:
        return Judgement(1, judge_message=told)
    # An uncaught exception ends with 1 too, and is no wrong answer.
    if run.status in _REJECTIONS and (verdict or not _CRASH.search(run.stderr)):
        return Judgement(0, message or f"{tool} rejected it", judge_message=told)
    if run.status != POINTS:
        return tool_failure(tool, f"it ended with status {run.status}: {said}".rstrip(": "), run)
    if (points := _points(verdict)) is None:
        return tool_failure(tool, f"it gave no points from 0 up: {said}".rstrip(": "), run)
    if full_score is None:
        return Judgement(1, award=Award(points), judge_message=told)
    return Judgement(
        1 if points >= full_score else points / full_score, message, judge_message=told
    )


def _points(verdict: re.Match[bytes] | None) -> float | None:
    try:
        points = float(verdict["points"] or "nan") if verdict else math.nan
    except ValueError:
        return None
    return points if 0 <= points < math.inf else None
