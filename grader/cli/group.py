"""Finds the command that a line of arguments asks for, and lays out `grade --help`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader import __version__
from grader.cli.audience import Audience
from grader.cli.console import stdout_kept_clean
from grader.cli.options import contest_option, named_contest
from grader.cli.plugin_commands import Commands
from grader.errors import GradeError, suggestion

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_EXAMPLES = """\b
Examples:
  grade init demo && grade demo/events/
  grade events/ --format site --output scoreboard
  grade check primes.pl

For a command's own options, run `grade COMMAND --help`. The manual starts at README.md in the
source, and covers contest.yaml, problem packages and live rounds.
"""


class Grade(click.Group):
    """The group of all commands. Whatever is not a command's name goes to `run`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_all_commands(ctx))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if os.sep in cmd_name or cmd_name.startswith(("-", ".")):
            return None
        with stdout_kept_clean():
            return _commands(ctx).find(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word = args[0]
        if self.get_command(ctx, word):
            return super().resolve_command(ctx, args)
        is_for_run = word.startswith("-") or os.sep in word or Path(word).exists()
        if not (is_for_run or ctx.resilient_parsing):
            advice = suggestion(word, self.list_commands(ctx))
            raise GradeError(f"{word} is not a command or a folder; {advice}")
        return "run", self._run(ctx), args

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        found = super().shell_complete(ctx, incomplete)
        if incomplete.startswith("-"):
            return found or self._run(ctx).shell_complete(ctx, incomplete)
        return found or [CompletionItem(incomplete, type="dir")]

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, "EVENTS... [GRADING OPTIONS]")
        formatter.write_usage(ctx.command_path, "COMMAND [ARGS]...", prefix="       ")

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The commands come first, since a newcomer looks for one of them."""
        self.format_commands(ctx, formatter)
        options = [p for p in self._run(ctx).params if isinstance(p, click.Option)]
        with formatter.section("Grading options"):
            formatter.write_dl([line for each in options if (line := each.get_help_record(ctx))])
        click.Command.format_options(self, ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = _all_commands(ctx)
        for audience in Audience:
            theirs = {
                name: each for name, each in commands.items() if Audience.of(each) is audience
            }
            _write_commands(formatter, audience, theirs, max(map(len, commands)))

    def _run(self, ctx: click.Context) -> click.Command:
        command = self.get_command(ctx, "run")
        assert command
        return command


def _commands(ctx: click.Context) -> Commands:
    commands: Commands = ctx.meta.setdefault("grader.commands", Commands(named_contest(ctx)))
    return commands


def _all_commands(ctx: click.Context) -> dict[str, click.Command]:
    with stdout_kept_clean():
        return _commands(ctx).all


def _write_commands(
    formatter: click.HelpFormatter, title: str, commands: Mapping[str, click.Command], width: int
) -> None:
    """One section of the help. Names are padded to `width`, so that all the sections line up."""
    room = formatter.width - width - 4  # less the indent, and the gap between the columns
    rows = [
        (name.ljust(width), command.get_short_help_str(room))
        for name, command in commands.items()
        if not command.hidden
    ]
    if rows:
        with formatter.section(title):
            formatter.write_dl(rows)


@click.group(
    cls=Grade,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
)
@click.version_option(__version__, message="grade %(version)s")
@contest_option(hidden=True)
def grade() -> None:
    """Grade a scripting competition: run every entry in a sandbox, and print the standings."""


def with_command(args: list[str]) -> list[str]:
    """The arguments, with `run` put before options that no command follows."""
    if not args:
        return args
    rest = args
    if args[0] == "--contest":
        rest = args[2:]
    elif args[0].startswith("--contest="):
        rest = args[1:]
    if rest and (not rest[0].startswith("-") or rest[0] in ("-h", "--help", "--version")):
        return args
    return ["run", *args]
