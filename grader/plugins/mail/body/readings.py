"""Recovers the lines of a mail's body as they were typed.

A mail program makes its plain text from the HTML that the sender typed into. On the way it may wrap
lines, run them together, double-space them, and spell out bold type and links.
"""

import html
import re
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import accumulate, pairwise

from grader.plugins.mail.body.lines import kinds_of
from grader.plugins.mail.body.shapes import Kind
from grader.plugins.mail.body.vocabulary import Vocabulary

_NARROWEST_WRAP = 68
_LEAST_DOUBLED = 9  # lines, of which fewer could be a person's own spacing
_CONTINUED = re.compile(r"(?:\\|`| _)\s*$")
_ENDLESS_NUMBER = re.compile(r"&#\d{100,}")  # `unescape` raises on thousands of digits
_ADDED = re.compile(r"(?:<https?|(?<=\S)<(?:mailto|tel)):[^<>\s]*>|mailto:|[\s*>]")


def as_typed(plain: Sequence[str], rich: Sequence[str], vocabulary: Vocabulary) -> Sequence[str]:
    """The sender's own lines, from those of the plain text and those of the HTML."""
    if plain == rich:
        return plain
    is_code = [kind is Kind.CODE for kind in kinds_of(plain, vocabulary)]
    spaced = _with_spaces_of(plain, rich)
    if not any(is_code):
        return spaced if Kind.CODE in kinds_of(rich, vocabulary) else plain
    if _keeps_the_code(rich, plain, is_code):
        return _with_blank_lines_of(plain, spaced, is_code)
    return plain


def single_spaced(lines: Sequence[str]) -> Sequence[str]:
    """Outlook may put a blank line after each line, which breaks a continued line or a string."""
    doubled = not any(line.strip() for line in lines[1::2])
    certain = len(lines) >= _LEAST_DOUBLED or any(map(_CONTINUED.search, lines[:-1]))
    return lines[::2] if doubled and certain else lines


def _is_full(line: str, following: str) -> bool:
    """Whether the next line's first word would not have fitted, so that the line may be wrapped."""
    word = following.lstrip().partition(" ")[0]
    return bool(line.strip() and word) and len(line) + 1 + len(word) > _NARROWEST_WRAP


def _keeps_the_code(rich: Sequence[str], plain: Sequence[str], is_code: Sequence[bool]) -> bool:
    """Whether the HTML has every line of code that the plain text has.

    A script's careless HTML may swallow `<STDIN>`, or show many lines as one.
    """
    squeezed = [_squeezed(line) for line in rich]
    text, line_ends = "".join(squeezed), set(accumulate(map(len, squeezed)))
    place = 0
    for line, following, code in zip(plain, [*plain[1:], ""], is_code, strict=True):
        if code:
            wanted = _squeezed(line)
            found = text.find(wanted, place)
            place = found + len(wanted)
            if found < 0 or not (place in line_ends or _is_full(line, following)):
                return False
    return True


def _squeezed(line: str) -> str:
    """The line, less all that the making of plain text may add or take."""
    return _ADDED.sub("", html.unescape(_ENDLESS_NUMBER.sub("", line)))


def _with_spaces_of(plain: Sequence[str], rich: Sequence[str]) -> list[str]:
    """The HTML's lines, with the spaces as they were typed.

    HTML may lose tabs and runs of spaces, so a line that both have keeps the plain text's.
    """
    typed: defaultdict[tuple[str, ...], deque[str]] = defaultdict(deque)
    for line in plain:
        typed[tuple(line.split())].append(line)
    lines = []
    for line in rich:
        same = typed[tuple(line.split())]
        own = same.popleft() if same and line.strip() else ""
        lines.append(own if own.rstrip() != " ".join(own.split()) else line)
    return lines


def _with_blank_lines_of(
    plain: Sequence[str], rich: Sequence[str], is_code: Sequence[bool]
) -> Sequence[str]:
    """The HTML's lines, or the plain text's where only blank lines differ.

    Some HTML has no blank line but the gap between paragraphs, which plain text shows.
    """
    single_spaced = any(above and below for above, below in pairwise(is_code))
    filled = [line.split() for line in plain if line.strip()]
    return plain if single_spaced and filled == [line.split() for line in rich] else rich
