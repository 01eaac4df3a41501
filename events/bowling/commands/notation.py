"""Reads a game in any of the ways that people write one."""

import re

from ..scoring import FRAMES, PINS, Game, read_game

_ARRAY_OPENING = re.compile(r"\s*(?:[\w\s$@]+=\s*)?(?:(?:@|array\s*|qw\s*)?[(\[])?", re.IGNORECASE)
_QUOTES = re.compile("[\"'“”‘’]")
_NO_PINS = {"-": "0", "–": "0", "F": "0"}


def parse_game(text: str) -> Game:
    """Raises ValueError, naming the frame that is impossible."""
    body = _ARRAY_OPENING.sub("", text, count=1).rstrip(" \t\r\n;)],")
    body = _QUOTES.sub("", body).replace("x", "X").replace("f", "F")
    marks = [mark.strip() for mark in body.split(",")] if "," in body else _sheet_marks(body)
    return read_game([_NO_PINS.get(mark, mark) for mark in marks])


def _sheet_marks(text: str) -> list[str]:
    groups = text.replace("|", " ").split()
    # 10 is a strike in a list of balls, but a one and a miss in a list of frames.
    if len(groups) > FRAMES and all(len(group) == 1 or group == str(PINS) for group in groups):
        return groups
    if len(groups) == FRAMES and any(len(group) > 1 for group in groups):
        _check_boundaries(groups)
    return list("".join(groups))


def _check_boundaries(frames: list[str]) -> None:
    """Without this, a ball too few or too many would be blamed on some later frame."""
    for number, frame in enumerate(frames[:-1], 1):
        if len(frame) != (1 if frame[0] == "X" else 2):
            raise ValueError(f"frame {number}: {frame[:20]!r} is neither a lone X nor two balls")
