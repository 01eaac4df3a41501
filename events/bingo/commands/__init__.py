"""`grade bingo` and its subcommands."""

from math import isnan
from random import Random

import click

from ..rules import MOST_FREE, Game, deal, draw

_DEFAULT_SLEEP = 3

_free_option = click.option(
    "--free",
    type=click.IntRange(0, MOST_FREE),
    default=1,
    show_default=True,
    metavar="N",
    help="Free spaces, placed at random.",
)
_seed_option = click.option("--seed", help="Any text. The same seed gives the same result.")


@click.group()
def bingo() -> None:
    """Print bingo cards, call the numbers, or play.

    \b
    Example:
      grade bingo play --auto
    """


@bingo.command()
@_free_option
@click.option(
    "--count", type=click.IntRange(min=1), default=1, metavar="N", help="How many cards to print."
)
@_seed_option
def card(free: int, count: int, seed: str | None) -> None:
    """Print random cards.

    \b
    Example:
      grade bingo card --count 4 --free 2
    """
    from .drawing import draw_card

    rng = _random(seed)
    for index in range(count):
        click.echo(("\n" if index else "") + draw_card(deal(rng, free)))


@bingo.command()
@_seed_option
def call(seed: str | None) -> None:
    """Call the numbers, one for each Enter.

    No number is called twice. To leave, type q, or press Ctrl-D or Ctrl-C.

    \b
    Example:
      grade bingo call
    """
    from .caller import call_numbers
    from .console import until_interrupted

    with until_interrupted():
        call_numbers(draw(_random(seed)))


@bingo.command()
@_free_option
@click.option("--card-only", is_flag=True, help="Start no caller: someone else calls.")
@click.option("--auto", is_flag=True, help="Call the numbers and mark the card automatically.")
@click.option(
    "--sleep",
    type=click.FloatRange(1, 3600),
    metavar="SECONDS",
    help=f"The pause between calls with --auto; {_DEFAULT_SLEEP} by default.",
)
@_seed_option
def play(free: int, card_only: bool, auto: bool, sleep: float | None, seed: str | None) -> None:
    """Play a card: type each call, such as B7.

    The caller opens in a second tmux pane or terminal window, or else shares this one. To leave,
    enter an empty line, or press Ctrl-D or Ctrl-C.

    \b
    Examples:
      grade bingo play
      grade bingo play --card-only --free 3
      grade bingo play --auto --sleep 1
    """
    from .console import until_interrupted
    from .player import play_alone, play_automatically, play_with_caller

    if auto and card_only:
        raise click.UsageError("choose --auto or --card-only, not both")
    if sleep is not None and not auto:
        raise click.UsageError("--sleep needs --auto")
    if sleep is not None and isnan(sleep):
        raise click.BadParameter("nan is not a number of seconds", param_hint="'--sleep'")
    game = Game(deal(_random(seed), free))
    with until_interrupted():
        if auto:
            play_automatically(game, draw(_random(seed)), sleep or _DEFAULT_SLEEP)
        elif card_only:
            play_alone(game)
        else:
            play_with_caller(game, draw(_random(seed)), seed)


def _random(seed: str | None) -> Random:
    # Random refuses text that holds undecodable bytes.
    return Random(None if seed is None else seed.encode(errors="surrogateescape"))
