"""Finds the runs of tokens that two programs share, to show them side by side."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.model.attempt import Program
from grader.plugins.audit.similarity.reading import Listing, listings_of

_SHORTEST = 6  # tokens
_MOST_PLACES = 16  # tried for one start, or repetitive code would take quadratic time


class Passage(NamedTuple):
    """A piece of a file. `run` numbers the shared run that it is, the same on both sides."""

    text: str
    run: int | None


class _Place(NamedTuple):
    title: str
    start: int
    end: int


class _Run(NamedTuple):
    first: int
    second: int
    length: int


def marked(
    first: Program, second: Program
) -> tuple[dict[str, list[Passage]], dict[str, list[Passage]]]:
    """Each side's files by title, cut into passages that join up to their exact text."""
    left, right = listings_of(first), listings_of(second)
    left_words, left_places = _in_a_row(left)
    right_words, right_places = _in_a_row(right)
    runs = sorted(_longest_first(left_words, right_words))
    return (
        _passages(left, left_places, [(run.first, run.length) for run in runs]),
        _passages(right, right_places, [(run.second, run.length) for run in runs]),
    )


def _in_a_row(listings: Mapping[str, Listing]) -> tuple[list[object], list[_Place]]:
    """All files' tokens. Each file ends in one that equals no other, so that no run leaves it."""
    words: list[object] = []
    places = []
    for title, listing in listings.items():
        for word, token in listing.compared():
            words.append(word)
            places.append(_Place(title, token.start, token.end))
        words.append(object())
        places.append(_Place(title, 0, 0))
    return words, places


def _longest_first(left: Sequence[object], right: Sequence[object]) -> Iterator[_Run]:
    """Runs that do not overlap. A match keeps the parts that no longer one has taken."""
    left_taken, right_taken = bytearray(len(left)), bytearray(len(right))
    for first, second, length in sorted(_matches(left, right), key=lambda run: -run.length):
        free = 0
        for step in range(length + 1):
            if step < length and not (left_taken[first + step] or right_taken[second + step]):
                free += 1
                continue
            if free >= _SHORTEST:
                run = _Run(first + step - free, second + step - free, free)
                left_taken[run.first : run.first + free] = b"\1" * free
                right_taken[run.second : run.second + free] = b"\1" * free
                yield run
            free = 0


def _matches(left: Sequence[object], right: Sequence[object]) -> Iterator[_Run]:
    places: dict[tuple[object, ...], list[int]] = {}
    for at in range(len(right) - _SHORTEST):
        places.setdefault(tuple(right[at : at + _SHORTEST]), []).append(at)
    reached: dict[int, int] = {}  # by the offset between the sides
    steps = 4 * _MOST_PLACES * len(left)
    for first in range(len(left) - _SHORTEST):
        for second in places.get(tuple(left[first : first + _SHORTEST]), [])[:_MOST_PLACES]:
            if first < reached.get(first - second, 0):
                continue
            length = _SHORTEST
            while left[first + length] == right[second + length]:
                length += 1
            reached[first - second] = first + length
            yield _Run(first, second, length)
            if (steps := steps - length) < 0:
                return


def _passages(
    listings: Mapping[str, Listing], places: Sequence[_Place], runs: Sequence[tuple[int, int]]
) -> dict[str, list[Passage]]:
    passages: dict[str, list[Passage]] = {title: [] for title in listings}
    done = dict.fromkeys(listings, 0)
    for number, (at, length) in sorted(enumerate(runs, 1), key=lambda run: run[1]):
        (title, start, _), end = places[at], places[at + length - 1].end
        text = listings[title].text
        passages[title] += (
            Passage(text[done[title] : start], None),
            Passage(text[start:end], number),
        )
        done[title] = end
    for title, listing in listings.items():
        passages[title].append(Passage(listing.text[done[title] :], None))
    return {title: [each for each in cut if each.text] for title, cut in passages.items()}
