"""The three ways to play a card."""

import click

from ..rules import CALLS, COLUMN_NUMBERS, LETTERS, Answer, Draw, Game, number_of, written
from .console import ask, has_colour, has_keyboard, has_screen, redraw, wait
from .drawing import draw_game
from .windows import second_window

# Every line fits in 39 columns, which is what the caller's pane leaves of 80.
_HOW = "Type each call, such as B7.\nAn empty line ends the game."
_RANGES = ", ".join(
    f"{letter}{numbers[0]}-{numbers[-1]}"
    for letter, numbers in zip(LETTERS, COLUMN_NUMBERS, strict=True)
)
_NEWS = {
    Answer.REPEAT: "was called before",
    Answer.MISS: "is not on your card",
    Answer.HIT: "is a hit",
    Answer.BINGO: "is a hit",
}


def play_automatically(game: Game, calls: Draw, pause: float) -> None:
    _show(game, "Here comes the first call.")
    for call in calls:
        if has_keyboard():
            click.echo("Enter ends the game.")
        if not wait(pause) or _mark(game, call) is Answer.BINGO:
            return


def play_with_caller(game: Game, calls: Draw, seed: str | None) -> None:
    if has_keyboard() and has_screen():
        options = [] if seed is None else [f"--seed={seed}"]
        with second_window(["bingo", "call", *options]) as where:
            if where:
                play_alone(game, f"{where}\n{_HOW}")
                return
    _show(game, _HOW)
    for call in calls:
        # The caller waits for its number to be typed, so that a slip loses nothing.
        while CALLS[call] not in game.heard:
            click.echo(f"The caller says {call}.")
            if not _take_turn(game):
                return


def play_alone(game: Game, welcome: str = _HOW) -> None:
    _show(game, welcome)
    while _take_turn(game):
        pass


def _take_turn(game: Game) -> bool:
    """Whether the game goes on."""
    while (call := ask("Call: ")) and number_of(call) is None:
        click.echo(f"Warning: {call[:10]!r} is not one of\n{_RANGES}.", err=True)
    return _mark(game, call) is not Answer.BINGO if call else False


def _mark(game: Game, call: str) -> Answer:
    answer = game.hear(call)
    news = [f"{call.upper()} {_NEWS[answer]}."]
    if answer is Answer.BINGO:
        news.append(f"BINGO after {len(game.heard)} calls!")
        for line in game.finished_lines():
            news.append(" ".join(["Winning numbers:", *written(game.card, line)]))
    _show(game, "\n".join(news))
    return answer


def _show(game: Game, news: str) -> None:
    redraw(f"{draw_game(game, colour=has_colour())}\n{news}")
