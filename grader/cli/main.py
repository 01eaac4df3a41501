"""The `grade` command: finds the subcommand, and turns errors and signals into exit statuses."""

import io
import os
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader import __version__
from grader.cli.common import (
    BUILT_IN_COMMANDS,
    LATER_COMMANDS,
    Status,
    contest_option,
    notify,
    stdout_kept_clean,
)
from grader.cli.plugin_commands import plugin_commands
from grader.errors import GradeError, Stopped, suggestion

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_EXAMPLES = """\b
Examples:
  grade init demo && grade demo/events/
  grade events/ --format site --output scoreboard
  grade check primes.pl
"""


class Grade(click.Group):
    """Whatever is not a command's name goes to `run`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(
            dict.fromkeys([*BUILT_IN_COMMANDS, *LATER_COMMANDS, *sorted(self._from_plugins(ctx))])
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in BUILT_IN_COMMANDS or (
            cmd_name in LATER_COMMANDS and cmd_name not in self._from_plugins(ctx)
        ):
            command: click.Command = import_module(f"grader.cli.{cmd_name}").command
            return command
        if os.sep in cmd_name or cmd_name.startswith(("-", ".")):
            return None
        return self._from_plugins(ctx).get(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word = args[0]
        if self.get_command(ctx, word):
            return super().resolve_command(ctx, args)
        if not (
            word.startswith("-") or os.sep in word or Path(word).exists() or ctx.resilient_parsing
        ):
            advice = suggestion(word, self.list_commands(ctx))
            raise GradeError(f"{word} is not a command or a folder; {advice}")
        return "run", self.get_command(ctx, "run"), args

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        found = super().shell_complete(ctx, incomplete)
        if incomplete.startswith("-"):
            return found or import_module("grader.cli.run").command.shell_complete(ctx, incomplete)
        return found or [CompletionItem(incomplete, type="dir")]

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, "EVENTS... [GRADING OPTIONS]")
        formatter.write_usage(ctx.command_path, "COMMAND [ARGS]...", prefix="       ")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        params = import_module("grader.cli.run").command.params
        options = [each for each in params if isinstance(each, click.Option)]
        with formatter.section("Grading options"):
            formatter.write_dl([line for each in options if (line := each.get_help_record(ctx))])
        super().format_commands(ctx, formatter)

    def _from_plugins(self, ctx: click.Context) -> dict[str, click.Command]:
        if "grader.commands" not in ctx.meta:
            with stdout_kept_clean():
                ctx.meta["grader.commands"] = plugin_commands(ctx.meta.get("grader.contest"))
        commands: dict[str, click.Command] = ctx.meta["grader.commands"]
        return commands


@click.group(
    cls=Grade,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
)
@click.version_option(__version__, message="grade %(version)s")
@contest_option(hidden=True)
def grade() -> None:
    """Grade a scripting competition: run every entry in a sandbox, and print the standings."""


def main() -> None:
    if sys.platform == "win32":
        notify("grade needs Linux. On Windows, run it inside WSL 2: wsl --install")
        sys.exit(Status.BAD_INPUT)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)
    try:
        sys.exit(_status(sys.argv[1:]))
    except Stopped as stop:
        sys.exit(128 + stop.signal)


def _stop(number: int, _: object) -> None:
    # An exception, so that every sandbox is cleared up on the way out.
    raise Stopped(number)


def _with_command(args: list[str]) -> list[str]:
    """Options that are followed by no command belong to `run`."""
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


def _status(args: list[str]) -> int:
    try:
        status = grade.main(_with_command(args), "grade", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return 128 + signal.SIGINT
    except GradeError as error:
        notify(f"Error: {error}")
        return Status.BAD_INPUT
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        notify(f"Error: {cause}")
        return Status.BAD_INPUT
    return status if isinstance(status, int) else Status.OK
