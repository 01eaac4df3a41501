"""The places where a mail's code may start and end, the likeliest first.

A cut never takes off code to make the rest parse, or a wrong program could turn into a right one.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from grader.plugins.mail.body.shapes import Kind, places_of

_MOST_EDGES = 4


def cuts(kinds: Sequence[Kind]) -> list[range]:
    """The ranges of lines that may be the code. There are none if every line is words."""
    code = places_of(kinds, Kind.CODE) or places_of(kinds, Kind.DOUBT)
    if not code:
        return []
    ends = _edges(kinds, code[-1])
    # The start is the end of the text when it is read backwards.
    size = len(kinds)
    starts = [size - edge for edge in _edges(kinds[::-1], size - 1 - code[0])]
    choices = sorted(product(range(len(starts)), range(len(ends))), key=sum)
    return [range(starts[start], ends[end]) for start, end in choices]


def _edges(kinds: Sequence[Kind], last_code: int) -> list[int]:
    """Where the code may end, as the place after its last line."""
    found = list(_narrowing(kinds, last_code))
    # The words may be a string's after all, or a statement that we do not know.
    for index in range(found[0], len(kinds)):
        if kinds[index] is not Kind.BLANK:
            found.append(index + 1)
    return found[:_MOST_EDGES]


def _narrowing(kinds: Sequence[Kind], last_code: int) -> Iterator[int]:
    """Ends that keep all doubtful lines up to the first words, then a paragraph fewer each."""
    words = next((i for i in range(last_code, len(kinds)) if kinds[i] is Kind.WORDS), len(kinds))
    for end in range(words, last_code, -1):
        ends_paragraph = end == words or kinds[end] is Kind.BLANK
        if ends_paragraph and kinds[end - 1] is not Kind.BLANK:
            yield end
