"""Random games. The lowest draws are gutter balls.

A frame always takes the same draws, used or not, so shrinking one frame changes no other.
"""

from random import Random

from .scoring import FRAMES, PINS, Frame, Game

_HIGHEST_DRAW = 14  # every draw from 10 up clears the rack, so runs of strikes are common


def random_game(rng: Random, *, bonus_balls: bool) -> Game:
    frames = [_rack(_draw(rng), _draw(rng)) for _ in range(FRAMES - 1)]
    return (*frames, _bonus_tenth(rng) if bonus_balls else _open_tenth(rng))


def _draw(rng: Random) -> int:
    return min(rng.randint(0, _HIGHEST_DRAW), PINS)


def _rack(first: int, second: int) -> Frame:
    if first == PINS:
        return (first,)
    standing = PINS - first
    return first, standing if second == PINS else second % standing


def _open_tenth(rng: Random) -> Frame:
    return _rack(rng.randint(0, PINS - 1), rng.randint(0, PINS - 1))


def _bonus_tenth(rng: Random) -> Frame:
    first, second, third = _draw(rng), _draw(rng), _draw(rng)
    if first < PINS:
        return first, PINS - first, third
    return (first, second, third) if second == PINS else (first, *_rack(second, third))
