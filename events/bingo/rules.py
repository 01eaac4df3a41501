"""Calls, cards, and a game on one card."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random

LETTERS = "BINGO"
SIDE = 5
CELLS = SIDE * SIDE
PER_LETTER = 15
MOST_FREE = 3
FREE = "FS"

NUMBERS = range(1, SIDE * PER_LETTER + 1)
COLUMN_NUMBERS = tuple(NUMBERS[at : at + PER_LETTER] for at in range(0, len(NUMBERS), PER_LETTER))
CALLS = {f"{LETTERS[(number - 1) // PER_LETTER]}{number}": number for number in NUMBERS}

# A place is an index into a card, which is read row by row.
ROWS = tuple(range(start, start + SIDE) for start in range(0, CELLS, SIDE))
COLUMNS = tuple(range(start, CELLS, SIDE) for start in range(SIDE))
LINES = (*ROWS, *COLUMNS, range(0, CELLS, SIDE + 1), range(SIDE - 1, CELLS - 1, SIDE - 1))

Card = tuple[int | None, ...]  # None is a free space
Draw = tuple[str, ...]


class Answer(StrEnum):
    INVALID = "INVALID"
    REPEAT = "REPEAT"
    MISS = "MISS"
    HIT = "HIT"
    BINGO = "BINGO"


def deal(rng: Random, free: int) -> Card:
    columns = [rng.sample(numbers, SIDE) for numbers in COLUMN_NUMBERS]
    spaces = rng.sample(range(CELLS), free)
    return tuple(None if at in spaces else columns[at % SIDE][at // SIDE] for at in range(CELLS))


def draw(rng: Random) -> Draw:
    return tuple(rng.sample(list(CALLS), len(CALLS)))


def number_of(call: str) -> int | None:
    # Outside ASCII, upper() would make an I of the dotless one.
    return CALLS.get(call.upper()) if call.isascii() else None


def written(card: Card, places: Iterable[int]) -> list[str]:
    return [str(card[place] or FREE) for place in places]


class Game:
    def __init__(self, card: Card) -> None:
        self.card = card
        self.heard: set[int] = set()

    def hear(self, call: str) -> Answer:
        number = number_of(call)
        if number is None:
            return Answer.INVALID
        if number in self.heard:
            return Answer.REPEAT
        self.heard.add(number)
        if number not in self.card:
            return Answer.MISS
        return Answer.BINGO if self.finished_lines() else Answer.HIT

    def is_marked(self, place: int) -> bool:
        return self.card[place] is None or self.card[place] in self.heard

    def finished_lines(self) -> list[range]:
        return [line for line in LINES if all(map(self.is_marked, line))]
