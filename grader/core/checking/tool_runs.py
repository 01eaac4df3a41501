"""Reads how a checker's tool ended, and what it said."""

from grader.core.checking.judgement import Judgement
from grader.core.sandbox.values import Exceeded, Run
from grader.core.sandbox.workspace import without_work_folders

_LONGEST_MESSAGE = 16_000  # bytes
_LONGEST_SUMMARY = 200  # characters
_PYTHON_HEADING = "Traceback (most recent call last):"  # would pass for a crash of the grader's


def tool_failure(tool: str, cause: str, run: Run | None = None) -> Judgement:
    """Only the jury is told the cause, which may quote the case. Its `run` may show another."""
    if run and run.exceeded:
        cause = f"it passed its limit ({run.exceeded.name.lower()})"
    by_machine = bool(run and (run.machine_trouble or run.exceeded is Exceeded.WALL))
    return Judgement(None, f"{tool} failed", f"{tool} failed: {cause}", by_machine=by_machine)


def first_words(data: bytes) -> str:
    """As much of a tool's message as is worth keeping."""
    return data[:_LONGEST_MESSAGE].decode(errors="replace")


def last_words(data: bytes) -> str:
    """As many of its last lines as fit in one. A tool that logs puts the cause last."""
    text = without_work_folders(first_words(data[-_LONGEST_MESSAGE:]))
    lines = [line for line in map(str.strip, text.splitlines()) if line and line != _PYTHON_HEADING]
    kept = lines[-1:]
    for line in reversed(lines[:-1]):
        if sum(map(len, [line, *kept])) + 3 * len(kept) > _LONGEST_SUMMARY:
            return " / ".join(["...", *kept])
        kept.insert(0, line)
    return " / ".join(kept)
