"""Reads a judgement from the way that a validator ended, and from the files that it left."""

import math
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from grader.checkers import Exceeded, Judgement, Run, without_work_folders
from grader.model import Award
from grader.plugins.kattis.checkers.calling import ACCEPTS, REJECTS, feedback_of
from grader.text import shorten

_SCORES = {"score.txt": False, "score_multiplier.txt": True}  # whether each holds a share
_LONGEST_MESSAGE = 16_000  # bytes
_LONGEST_SUMMARY = 200  # characters
_PYTHON_HEADING = "Traceback (most recent call last):"  # would pass for a crash of the grader's


def judgement_of(validator: Run) -> Judgement:
    judgement = _as_it_says(validator)
    if judgement.score is None and (
        validator.machine_trouble or validator.exceeded is Exceeded.WALL
    ):
        return replace(judgement, by_machine=True)
    return judgement


def _as_it_says(validator: Run) -> Judgement:
    feedback = feedback_of(validator)
    for_jury = _text(feedback.get("judgemessage.txt", b""))
    errors = _last_words(validator.stderr)
    said = _last_words(feedback.get("judgemessage.txt", b"")) or errors
    if validator.exceeded:
        return validator_failure(f"it passed its limit ({validator.exceeded.name.lower()})")
    if validator.status not in (ACCEPTS, REJECTS):
        ending = f"it ended with status {validator.status}, not {ACCEPTS} or {REJECTS}"
        return validator_failure(f"{ending}: {errors or said}" if said else ending)
    try:
        accepted = Judgement(1, award=_award(feedback), judge_message=for_jury)
    except ValueError as error:
        return validator_failure(str(error))
    if validator.status == ACCEPTS:
        return accepted
    for_team = _last_words(feedback.get("teammessage.txt", b""))
    public = for_team or "the output validator rejected it"
    return replace(accepted, score=0, public_message=public, jury_message=said or None)


def validator_failure(cause: str) -> Judgement:
    """Only the jury is told the cause, which may quote the case."""
    return Judgement(None, "the output validator failed", f"the output validator failed: {cause}")


def _award(feedback: Mapping[str, bytes]) -> Award | None:
    """Raises ValueError for scores that cannot be read."""
    names = [name for name in _SCORES if name in feedback]
    if len(names) > 1:
        raise ValueError(f"it wrote both {' and '.join(names)}")
    for name in names:
        with suppress(ValueError):
            if math.isfinite(amount := float(feedback[name])):
                return Award(amount, _SCORES[name])
        raise ValueError(f"{name} holds {shorten(_text(feedback[name]), 40)!r}, which is no number")
    return None


def _last_words(data: bytes) -> str:
    """As many of its last lines as fit in one. A validator that logs puts the cause last."""
    text = without_work_folders(_text(data[-_LONGEST_MESSAGE:]))
    lines = [line for line in map(str.strip, text.splitlines()) if line and line != _PYTHON_HEADING]
    kept = lines[-1:]
    for line in reversed(lines[:-1]):
        if sum(map(len, [line, *kept])) + 3 * len(kept) > _LONGEST_SUMMARY:
            return " / ".join(["...", *kept])
        kept.insert(0, line)
    return " / ".join(kept)


def _text(data: bytes) -> str:
    return data[:_LONGEST_MESSAGE].decode(errors="replace")
