"""Random games. Each ball is one draw, and the lowest draw is a gutter ball."""

from random import Random

from .scoring import FRAMES, PINS, Frame, Game

_SKILL = 4  # extra draws that clear the rack, so that runs of strikes and spares are common


def random_game(rng: Random, *, bonus_balls: bool) -> Game:
    frames = [_rack(rng) for _ in range(FRAMES - 1)]
    return (*frames, _bonus_tenth(rng) if bonus_balls else _open_tenth(rng))


def _ball(rng: Random, standing: int = PINS) -> int:
    return min(rng.randint(0, standing + _SKILL), standing)


def _rack(rng: Random) -> Frame:
    first = _ball(rng)
    return (first,) if first == PINS else (first, _ball(rng, PINS - first))


def _open_tenth(rng: Random) -> Frame:
    first = rng.randint(0, PINS - 1)
    return first, rng.randint(0, PINS - 1 - first)


def _bonus_tenth(rng: Random) -> Frame:
    first = _ball(rng)
    if first < PINS:
        return first, PINS - first, _ball(rng)
    bonus = _rack(rng)
    return (first, *bonus) if len(bonus) == 2 else (first, *bonus, _ball(rng))
