"""Shows source code: numbered and coloured, or against an earlier version."""

import time
from difflib import unified_diff
from itertools import islice, takewhile
from typing import NamedTuple

from markupsafe import Markup

from grader.plugins.audit.similarity.lexing import Kind, lexer_for, spans_of
from grader.plugins.server.web.limits import USUAL_UPLOAD
from grader.plugins.site.markup import exactly, verbatim

_COLOURED = (Kind.KEYWORD, Kind.BUILTIN, Kind.STRING, Kind.COMMENT)
_LEXING_SECONDS = 0.1
_MOST_COMPARED = 600  # lines; difflib's time can grow with the cube of them
_LINE_KINDS = {"+": "added", "-": "removed", " ": "same"}


class Listing(NamedTuple):
    numbers: str
    code: Markup


def listing(source: str, language: str, file: str) -> Listing:
    text = source.rstrip("\n")
    numbers = "\n".join(map(str, range(1, text.count("\n") + 2)))
    if len(text) > USUAL_UPLOAD:
        return Listing(numbers, verbatim(text))
    spans = spans_of(text, lexer_for(language, file), time.thread_time() + _LEXING_SECONDS)
    pieces = (
        f'<span class="{kind.name.lower()}">{exactly(text[start:end])}</span>'
        if kind in _COLOURED
        else exactly(text[start:end])
        for kind, start, end in spans
    )
    return Listing(numbers, Markup("".join(pieces)))


def difference(before: str, after: str, context: int = 3) -> list[tuple[str, str]] | None:
    """Each line that differs or stands near one, with its kind. None if there are too many."""
    old, new = before.splitlines(), after.splitlines()
    start = max(_alike_at_first(old, new) - context, 0)
    old, new = old[start:], new[start:]
    rest = max(_alike_at_first(old[::-1], new[::-1]) - context, 0)
    old, new = old[: len(old) - rest], new[: len(new) - rest]
    if max(len(old), len(new)) > _MOST_COMPARED:
        return None
    lines = []
    for line in islice(unified_diff(old, new, n=context, lineterm=""), 2, None):
        if line.startswith("@@"):
            first = int(line.split()[2].partition(",")[0])
            lines.append(("place", f"From line {max(start + first, 1):,}"))
        else:
            lines.append((_LINE_KINDS[line[0]], line))
    return lines


def _alike_at_first(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new, strict=False)))
