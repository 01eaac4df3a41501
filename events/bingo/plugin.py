"""Bingo: a judge for random cards and draws, a referee for play, and `grade bingo`.

Each hook imports its own modules, since `grade --help` loads this file only for the commands.
"""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

import click

from grader import hookimpl

if TYPE_CHECKING:
    from grader import Case, Dialogue


@hookimpl
def grader_generate(rng: Random, group: str) -> str:
    from .generator import random_input

    return random_input(rng, group)


@hookimpl
def grader_validate(text: str) -> None:
    from .tasks import read_task

    read_task(text)


@hookimpl
def grader_judge(case: Case, output: str, rerun: Callable[[], str]) -> bool | None:
    from .samples import judge_cards, judge_draws
    from .tasks import Cards, Draws, read_task

    match read_task(case.input):
        case Cards() as cards:
            judge_cards(cards, output, rerun)
        case Draws() as draws:
            judge_draws(draws, output, rerun)
        case _:
            return None
    return True


@hookimpl
def grader_interact(case: Case, dialogue: Dialogue) -> bool | None:
    from .referee import referee
    from .tasks import Play, read_task

    task = read_task(case.input)
    if not isinstance(task, Play):
        return None
    referee(task, dialogue)
    return True


@hookimpl
def grader_commands() -> list[click.Command]:
    from .commands import bingo

    return [bingo]
