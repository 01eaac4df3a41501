"""The options that several commands take, and the contest and events that they choose."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from grader.cli.console import stdout_kept_clean
from grader.cli.loaded import loaded_plugins
from grader.core.contest.locating import Locator
from grader.errors import GradeError

_CONTEST = "grader.contest"  # its key in click's context

events_argument = click.argument("events", nargs=-1, type=click.Path(path_type=Path))
cache_option = click.option("--no-cache", is_flag=True, help="Run everything, and keep nothing.")
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on a cluster that you trust."
)
table_or_json_option = click.option(
    "--format",
    "format_name",
    type=click.Choice(["table", "json"]),
    default="table",
    metavar="NAME",
    help="table (default) or json.",
)


def contest_option[Function: Callable[..., Any]](
    *, hidden: bool = False
) -> Callable[[Function], Function]:
    """`--contest`, which may stand before or after the command's name. See `contest_root`."""

    def remember(ctx: click.Context, _: click.Parameter, folder: Path | None) -> None:
        if folder:
            ctx.meta[_CONTEST] = folder.resolve()

    return click.option(
        "--contest",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        metavar="DIR",
        callback=remember,
        help="The contest's folder, if you are not in it.",
        hidden=hidden,
        expose_value=False,
    )


def named_contest(ctx: click.Context) -> Path | None:
    """The folder that was given to `--contest`, if one was."""
    return ctx.meta.get(_CONTEST)


def contest_root(*beside: Path, fallback: Path | None = None) -> Path:
    """The contest that `--contest` names, or that holds the working directory or `beside`."""
    locator = Locator(loaded_plugins())
    if named := named_contest(click.get_current_context()):
        return locator.locate([named])[0]
    for start in (Path.cwd(), *beside):
        if root := locator.enclosing_contest(start):
            return root
    if fallback is None:
        raise GradeError(f"this folder is in no contest; {locator.way_to_a_contest(Path.cwd())}")
    return fallback


def installed_root(events: Mapping[str, Path]) -> Path | None:
    """A package of events is laid out like a contest, and can serve as one."""
    return next((folder.parent.parent for folder in events.values()), None)


def chosen_events(paths: tuple[Path, ...]) -> tuple[Path, list[str]]:
    """The contest's folder and the events' names. With no names, all of its events are meant."""
    if any(path.exists() or len(path.parts) > 1 or path.name == "events" for path in paths):
        return Locator(loaded_plugins()).locate(paths)
    return contest_root(), [path.name for path in paths]  # an installed event has only its name


def running_options[Function: Callable[..., Any]](function: Function) -> Function:
    """`jobs`, `sandbox` and `cold`, for every command that runs programs."""
    options = (
        click.option(
            "--jobs",
            "-j",
            type=click.IntRange(1, 1024),
            metavar="N",
            help="Programs at a time; by default, one a core.",
        ),
        click.option(
            "--sandbox",
            default="auto",
            metavar="NAME",
            shell_complete=_complete_sandbox,
            help="auto (default), or one that `grade doctor` lists.",
        ),
        click.option("--cold", is_flag=True, help="Start the runtime afresh for each case."),
    )
    for option in reversed(options):
        function = option(function)
    return function


def _complete_sandbox(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    with suppress(GradeError), ctx.scope(cleanup=False), stdout_kept_clean():
        return [name for name in ("auto", *loaded_plugins().sandboxes) if name.startswith(typed)]
    return []


def start_sandbox_search(running: dict[str, Any]) -> None:
    """Add a search to the running options. It takes 50 ms, which the imports that follow hide."""
    from grader.core.sandbox.choice import SandboxSearch

    # Whatever stops it now stops it again later, when the command is ready to report that.
    with suppress(GradeError), stdout_kept_clean():
        running["search"] = SandboxSearch(running["sandbox"], loaded_plugins())
