"""Finds entries with the same code and the same comments, which may be too short to tell by code.

Many people write one short program alike, but no two put the same words of their own beside it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from pygments.lexer import Lexer

from grader.model.attempt import Attempt
from grader.model.problem import Event
from grader.plugins.audit.similarity.lexing import comments_of

_OWN_WEIGHT, _LEAST_WEIGHT = 4, 12  # an obvious word weighs 1
_TEMPLATE = 3  # a comment in so many different programs came from a common source
_NEIGHBOURS = 3  # in a ring, each is paired with so many others
# Chinese and Japanese have no spaces, so every few characters stand for a word.
_WORD = re.compile(r"[\u3040-\u9fff]{1,3}|[^\W\d_]{2,}")
_BY_A_TOOL = re.compile(
    r"^#!|coding[:=]|\b(?:noqa|pylint|eslint|shellcheck|type: ignore|licen[cs]e|copyright)\b"
    r"|generated|your (?:code|solution)|code (?:goes )?here|\btemplate|online \w* ?compiler"
    r"|\bpress (?:shift|ctrl|alt|double|f\d)|https?://",
    re.IGNORECASE,
)
_OBVIOUS = frozenset(
    """
    add all an and answer are array as at back be by calculate call case cases check code compute
    convert count data display each end fast find first for from function get given if import in
    initialize input inputs int integer integers into io is it its last line lines list loop main
    method multiply next no not number numbers of on one or out output over parse print problem
    process program read reading result results return second show solution solve space split
    standard start stdin stdout store string sum take test that the them then this through to total
    two use user using value values variable we with write
    """.split()  # noqa: SIM905
)


def copied_with_comments(
    event: Event, lexer: Lexer | None, programs: Mapping[str, Mapping[frozenset[int], Attempt]]
) -> Iterator[tuple[Attempt, Attempt]]:
    """Pairs in the order of their contestants. `programs` has each one's attempts by their runs."""
    handed_out = " ".join(_words("\n".join(_given_texts(event))))
    obvious = _OBVIOUS | set(handed_out.split())
    alike: dict[frozenset[int], list[tuple[Attempt, set[str]]]] = {}
    homes: dict[str, dict[str, frozenset[int]]] = {}  # by comment, one program of each contestant
    for name in sorted(programs):
        for runs, attempt in programs[name].items():
            alike.setdefault(runs, []).append((attempt, comments := _comments(attempt, lexer)))
            for comment in comments:
                homes.setdefault(comment, {}).setdefault(name, runs)
    rare = {comment for comment, held in homes.items() if len(set(held.values())) < _TEMPLATE}
    for holders in alike.values():
        counts = Counter(comment for _, comments in holders for comment in comments & rare)
        shared = {each for each in counts if counts[each] > 1 and each not in handed_out}
        rings: dict[frozenset[str], list[Attempt]] = {}
        for attempt, comments in holders:
            rings.setdefault(frozenset(comments & shared), []).append(attempt)
        for remarks, ring in rings.items():
            words = {word for remark in remarks for word in remark.split()}
            if sum(1 if word in obvious else _OWN_WEIGHT for word in words) >= _LEAST_WEIGHT:
                for at, first in enumerate(ring, 1):
                    yield from ((first, second) for second in ring[at : at + _NEIGHBOURS])


def _comments(attempt: Attempt, lexer: Lexer | None) -> set[str]:
    """The words of each comment that a person wrote."""
    texts = attempt.program.listings().values()
    comments = (each for text in texts for each in comments_of(text, lexer))
    return {" ".join(_words(each)) for each in comments if not _BY_A_TOOL.search(each)} - {""}


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _given_texts(event: Event) -> Iterable[str]:
    included = (data.text() for each in event.includes.values() for data in each.files.values())
    return (event.title, *event.statements.values(), *included)
