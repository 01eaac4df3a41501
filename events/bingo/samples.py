"""Judges the two tasks whose output is random."""

from collections.abc import Callable

from .card_tallies import card_tallies
from .draw_tallies import draw_tallies
from .fairness import check_distinct, check_tallies, check_varies
from .reading import read_cards, read_draws
from .tasks import Cards, Draws

# A fixed seed shows as well in one card or draw as in many, so larger cases are spared the rerun.
RERUN_SIZE = 1


def judge_cards(task: Cards, output: str, rerun: Callable[[], str]) -> None:
    cards = read_cards(output, task.size, task.free)
    check_distinct(cards, "card")
    check_tallies(card_tallies(cards, task.free), task.size, "card")
    if task.size == RERUN_SIZE:
        check_varies(cards, lambda: read_cards(rerun(), task.size, task.free), "card")


def judge_draws(task: Draws, output: str, rerun: Callable[[], str]) -> None:
    draws = read_draws(output, task.size)
    check_distinct(draws, "draw")
    check_tallies(draw_tallies(draws), task.size, "draw")
    if task.size == RERUN_SIZE:
        check_varies(draws, lambda: read_draws(rerun(), task.size), "draw")
