"""Bowling: random games, the check that a game is legal, and `grade bowling`."""

from random import Random

import click

from grader import hookimpl

from .generator import random_game
from .scoring import read_game, write_game


@hookimpl
def grader_generate(rng: Random, group: str) -> str:
    return write_game(random_game(rng, bonus_balls=group == "bonus-balls"))


@hookimpl
def grader_validate(text: str) -> None:
    written = write_game(read_game(text.strip().split(",")))
    if written != text.strip():
        raise ValueError(f"entries are promised X for a strike and / for a spare: write {written}")


@hookimpl
def grader_commands() -> list[click.Command]:
    from .commands import bowling

    return [bowling]
