"""What is counted in a sample of draws. The plainest biases come first, as they cause the rest."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import factorial

from .fairness import Tally, count
from .rules import CALLS, PER_LETTER, Draw

_TOTAL = len(CALLS)
_TURNS = range(1, _TOTAL + 1)
_STRETCHES = tuple(f"{first}-{first + PER_LETTER - 1}" for first in _TURNS[::PER_LETTER])


def draw_tallies(draws: Sequence[Draw]) -> Iterator[Tally]:
    yield Tally(
        "the calls go letter by letter",
        "calls {} and {} share a letter",
        Fraction(PER_LETTER - 1, _TOTAL - 1),
        _pairs(draws, lambda call, following: call[0] == following[0]),
    )
    yield Tally(
        "the calls run in order",
        "calls {} and {} are consecutive numbers",
        Fraction(2, _TOTAL),
        _pairs(draws, lambda call, following: abs(CALLS[call] - CALLS[following]) == 1),
    )
    yield Tally(
        "a call favours one turn",
        "call {} is {}",
        Fraction(1, _TOTAL),
        count(product(_TURNS, CALLS), (pair for draw in draws for pair in enumerate(draw, 1))),
    )
    yield Tally(
        "some calls tend to come early or late",
        "{} is among calls {}",
        Fraction(PER_LETTER, _TOTAL),
        count(
            product(CALLS, _STRETCHES),
            ((draw[at], _STRETCHES[at // PER_LETTER]) for draw in draws for at in range(_TOTAL)),
        ),
    )
    # A shuffle that never swaps a call with itself moves every call, every time.
    yield Tally(
        "the shuffle is uneven",
        "every call has moved from its place in B1 to O75",
        sum((Fraction((-1) ** k, factorial(k)) for k in range(_TOTAL + 1)), Fraction()),
        {(): sum(all(CALLS[call] != at for at, call in enumerate(draw, 1)) for draw in draws)},
    )


def _pairs(
    draws: Sequence[Draw], related: Callable[[str, str], bool]
) -> dict[tuple[object, ...], int]:
    return {
        (turn, turn + 1): sum(related(draw[turn - 1], draw[turn]) for draw in draws)
        for turn in _TURNS[:-1]
    }
