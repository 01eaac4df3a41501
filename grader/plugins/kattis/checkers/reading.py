"""Reads a judgement from the way that a validator ended, and from the files that it left."""

import math
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from grader.checkers import Judgement, Run, first_words, last_words, tool_failure
from grader.model import Award
from grader.plugins.kattis.checkers.calling import ACCEPTS, REJECTS, feedback_of
from grader.text import shorten

_SCORES = {"score.txt": False, "score_multiplier.txt": True}  # whether each holds a share


def judgement_of(validator: Run) -> Judgement:
    feedback = feedback_of(validator)
    for_jury = first_words(feedback.get("judgemessage.txt", b""))
    errors = last_words(validator.stderr)
    said = last_words(feedback.get("judgemessage.txt", b"")) or errors
    if validator.exceeded or validator.status not in (ACCEPTS, REJECTS):
        ending = f"it ended with status {validator.status}, not {ACCEPTS} or {REJECTS}"
        return validator_failure(f"{ending}: {errors or said}" if said else ending, validator)
    try:
        accepted = Judgement(1, award=_award(feedback), judge_message=for_jury)
    except ValueError as error:
        return validator_failure(str(error), validator)
    if validator.status == ACCEPTS:
        return accepted
    for_team = last_words(feedback.get("teammessage.txt", b""))
    public = for_team or "the output validator rejected it"
    return replace(accepted, score=0, public_message=public, jury_message=said or None)


def validator_failure(cause: str, run: Run | None = None) -> Judgement:
    return tool_failure("the output validator", cause, run)


def _award(feedback: Mapping[str, bytes]) -> Award | None:
    """Raises ValueError for scores that cannot be read."""
    names = [name for name in _SCORES if name in feedback]
    if len(names) > 1:
        raise ValueError(f"it wrote both {' and '.join(names)}")
    for name in names:
        with suppress(ValueError):
            if math.isfinite(amount := float(feedback[name])):
                return Award(amount, _SCORES[name])
        raise ValueError(
            f"{name} holds {shorten(first_words(feedback[name]), 40)!r}, which is no number"
        )
    return None
