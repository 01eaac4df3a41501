"""Reads a case's input."""

from typing import NamedTuple

from grader import WrongAnswer

from .reading import read_cards
from .rules import FREE, MOST_FREE, SIDE, Card

MOST_ITEMS = 10_000


class Cards(NamedTuple):
    size: int
    free: int


class Draws(NamedTuple):
    size: int


class Play(NamedTuple):
    card: Card
    calls: list[str]


def read_task(text: str) -> Cards | Draws | Play:
    """Raises ValueError if the input is not legal."""
    first, *rest = text.strip().splitlines() or [""]
    match first.split():
        case ["cards", size, free] if not rest:
            return Cards(_number("N", size, 1, MOST_ITEMS), _number("FREE", free, 0, MOST_FREE))
        case ["draws", size] if not rest:
            return Draws(_number("N", size, 1, MOST_ITEMS))
        case ["play"]:
            return Play(_card("\n".join(rest[:SIDE])), _calls(rest[SIDE:]))
    raise ValueError("it must be 'cards N FREE', 'draws N', or 'play' with a card and calls")


def _number(name: str, text: str, least: int, most: int) -> int:
    if not (text.isdecimal() and least <= int(text) <= most):
        raise ValueError(f"{name} must be from {least} to {most}, not {text!r}")
    return int(text)


def _card(text: str) -> Card:
    if text.count(FREE) > MOST_FREE:
        raise ValueError(f"a card has {MOST_FREE} free spaces at most")
    try:
        return read_cards(text, 1, text.count(FREE))[0]
    except WrongAnswer as error:
        raise ValueError(str(error)) from None


def _calls(lines: list[str]) -> list[str]:
    if not lines or any(len(line.split()) != 1 for line in lines):
        raise ValueError("calls must follow the card, one to a line")
    return [line.strip() for line in lines]
