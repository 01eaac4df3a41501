"""Finds the place of an error in what a compiler or a runtime printed."""

import re
from pathlib import PurePath

_ENDS_OF_A_LINE, _ENDS_OF_A_TEXT = 500, 16 << 10  # the characters that are kept at each end
_LONG_LINE = re.compile(rf"^.{{{2 * _ENDS_OF_A_LINE + 1},}}", re.MULTILINE)


def abridged(errors: str) -> str:
    """The text without the middle of each long line, or its own middle if it is still long.

    An entry can print megabytes of anything, on which a pattern for errors could take hours.
    """
    errors = _LONG_LINE.sub(lambda line: ends(line[0], _ENDS_OF_A_LINE, " ... "), errors)
    return ends(errors, _ENDS_OF_A_TEXT, "\n")


def ends(text: str, kept: int, gap: str) -> str:
    return text if len(text) <= 2 * kept else text[:kept] + gap + text[-kept:]


def with_place(what: str, file: str | None, line: str | None) -> str:
    """An error with its line, and with its file unless that is the main one."""
    if not line:
        return what
    if file and PurePath(file).stem != "entry":
        return f"{file}, line {line}: {what}"
    return f"line {line}: {what}"


def matches_of(patterns: str | tuple[str, ...], errors: str) -> list[re.Match[str]]:
    """Those of the first pattern that has any."""
    for pattern in (patterns,) if isinstance(patterns, str) else patterns:
        if matches := list(re.finditer(pattern, errors, re.MULTILINE)):
            return matches
    return []
