"""Undoes what a mail program may have done to code, where no other part of the mail shows it."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.plugins.mail.body.readings import is_full
from grader.plugins.mail.body.shapes import STRING

_WIDEST_WRAP = 80
_STRAIGHT = str.maketrans("“”„‘’‚", "\"\"\"'''")
_CONTINUED = re.compile(r"(?:\\|`| _)\s*$")
_COMMENT = re.compile(r"\s*(?:#|//|')")
_ONLY_WORDS = re.compile(r"(?!import |from \w+ import )[\w,.'’-]+(?: [\w,.'’-]+)+ ?")
_LEAST_DOUBLED = 9  # lines, of which fewer could be a person's own spacing


def single_spaced(lines: Sequence[str]) -> Sequence[str]:
    """Undo double spacing.

    Outlook may put a blank line after each line, which breaks a continued line or a long string.
    """
    doubled = not any(line.strip() for line in lines[1::2])
    certain = len(lines) >= _LEAST_DOUBLED or any(map(_CONTINUED.search, lines[:-1]))
    return lines[::2] if doubled and certain else lines


def repairs(lines: Sequence[str]) -> Iterator[tuple[Sequence[str], str]]:
    """Guesses for code that does not parse as it stands, each with a phrase for what was done."""
    joined = _joined(lines)
    if len(joined) < len(lines):
        yield joined, "joined lines that were wrapped"
    if all(line[:1].isspace() for line in lines if line):
        yield (
            textwrap.dedent("\n".join(lines)).split("\n"),
            "took off an indent that every line had",
        )
    straight = [line.translate(_STRAIGHT) for line in lines]
    if straight != list(lines):
        yield straight, "made curly quotes straight"


def _joined(lines: Sequence[str]) -> list[str]:
    if any(len(line) > _WIDEST_WRAP and " " in line.strip() for line in lines):
        return list(lines)  # so nothing wrapped this text
    joined = list(lines[:1])
    for above, line in pairwise(lines):
        goes_on = not _is_finished(above) or (_COMMENT.match(above) and _ONLY_WORDS.fullmatch(line))
        if is_full(above, line) and not line[0].isspace() and goes_on:
            joined[-1] = f"{joined[-1].rstrip()} {line}"
        else:
            joined.append(line)
    return joined


def _is_finished(line: str) -> bool:
    """Whether it could stand alone. Joining a statement to a comment would silently lose it."""
    bare = STRING.sub("0", line).strip()
    unclosed = sum(map(bare.count, "([")) > sum(map(bare.count, ")]"))
    return bool(_COMMENT.match(bare)) or not (unclosed or re.search(r"\"|[-+*/=,&|]$", bare))
