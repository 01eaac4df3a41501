"""`grade bowling`."""

import click

from ..scoring import FRAMES


class _GameCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Inside a game, or as the first of ten frames, -- is two misses and ends no options.
        if "--" in args and (args[0] != "--" or len(args) == FRAMES):
            args = ["--", *args]
        return super().parse_args(ctx, args)


class _ImpossibleGame(click.ClickException):
    """Bad input, but the usage lines would be no help with it."""

    exit_code = 2


@click.command(cls=_GameCommand, context_settings={"ignore_unknown_options": True})
@click.argument("game", nargs=-1, required=True, metavar="GAME")
def bowling(game: tuple[str, ...]) -> None:
    """Draw a game's score sheet.

    GAME is a list of balls, a script's array, or frames as a score sheet has them: X is a strike,
    / a spare, - a miss and F a foul.

    \b
    Examples:
      grade bowling X 7/ 9- X -8 8/ -6 X X X81
      grade bowling 2,5,7,/,8,1,X,9,/,5,3,7,0,4,5,X,2,0
    """
    from .notation import parse_game
    from .sheet import draw_sheet

    try:
        click.echo(draw_sheet(parse_game(" ".join(game))))
    except ValueError as error:
        raise _ImpossibleGame(str(error)) from None
