"""Reads a judgement from the way that a testlib program ended, and from what it said.

Its own logging may come before testlib's words, and the message after them may quote the entry.
So the exit status decides which words are looked for.
"""

import math
import re

from grader.checkers import Award, Judgement, Run, first_words, last_words, tool_failure

OK, POINTS = 0, 7
_REJECTIONS = (1, 2, 4, 8)  # wrong answer, presentation error, surplus output, early end
FAULTS = (*_REJECTIONS, 3)  # with the tool's own failure
_PARTIAL_BASES = (0, 50)  # `_pc(n)` ends with n, above one of these
_REJECTION = re.compile(rb"(wrong answer|wrong output format|unexpected eof|FAIL)(?!\S)")
_PARTIAL = re.compile(rb"partially correct \(([0-9]{1,4})\)(?!\S)")
_POINTS = re.compile(rb"^(.*?)points ([-+0-9]\S*|nan|inf)", re.MULTILINE)
_CRASH = re.compile(
    rb"^(?:Traceback \(most recent call|Exception in thread |(?:Syntax|Indentation|Tab)Error: "
    rb"|panic: )",
    re.MULTILINE,
)


def judgement_of(run: Run, tool: str, full_score: float | None) -> Judgement:
    """With no `full_score`, any points that it gives are the judgement's `award`."""
    told, said = first_words(run.stderr), last_words(run.stderr)
    if run.exceeded:
        return tool_failure(tool, said, run)
    if partial := _partial(run):
        message = last_words(run.stderr[partial.start() :])
        return Judgement(min(int(partial[1]) / 100, 1), message, judge_message=told)
    if run.status == OK:
        return Judgement(1, judge_message=told)
    logged, *rejection = _REJECTION.split(run.stderr, maxsplit=1)
    # An uncaught exception ends with 1 too, and is no wrong answer.
    if run.status in _REJECTIONS and not _CRASH.search(logged):
        message = last_words(b"".join(rejection) or logged).removeprefix("wrong answer").strip()
        return Judgement(0, message or f"{tool} rejected it", judge_message=told)
    if run.status == POINTS:
        return _by_points(run, tool, full_score)
    return tool_failure(tool, f"it ended with status {run.status}: {said}".rstrip(": "), run)


def _partial(run: Run) -> re.Match[bytes] | None:
    """Where its status has another meaning too, the words must open a line and come first."""
    for found in _PARTIAL.finditer(run.stderr):
        if run.status - int(found[1]) in _PARTIAL_BASES:
            before = run.stderr[: found.start()]
            is_quoted = (
                before[-1:].strip(b"\n") or _REJECTION.search(before) or _POINTS.search(before)
            )
            return None if is_quoted and run.status in (*FAULTS, POINTS) else found
    return None


def _by_points(run: Run, tool: str, full_score: float | None) -> Judgement:
    """Testlib's words open a line, unless the tool's own logging left one unfinished."""
    found = list(_POINTS.finditer(run.stderr))
    found = [each for each in found if not each[1]] or found
    amounts = {_number(each[2]) for each in found}
    if len(amounts) != 1 or not 0 <= (points := amounts.pop()) < math.inf:
        fault = "two amounts of points" if len(amounts) > 1 else "no points from 0 up"
        return tool_failure(tool, f"it gave {fault}: {last_words(run.stderr)}".rstrip(": "), run)
    told = first_words(run.stderr)
    if full_score is None:
        return Judgement(1, award=Award(points), judge_message=told)
    share = 1 if points >= full_score else points / full_score
    return Judgement(share, last_words(run.stderr[found[-1].end(1) :]), judge_message=told)


def _number(text: bytes) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
