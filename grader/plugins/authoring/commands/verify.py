"""`grade verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.commands import (
    Audience,
    Locator,
    Plugins,
    Status,
    chosen_events,
    contest_option,
    deliver,
    event_commands,
    events_argument,
    loaded_plugins,
    named_contest,
    notify,
    running_options,
    start_sandbox_search,
    stdout_kept_clean,
)
from grader.errors import GradeError

if TYPE_CHECKING:
    from grader.model import Contest

_EXAMPLES = """\b
Examples:
  grade verify events/primes --mutate
  grade verify path/to/packages --format json"""


@Audience.AUTHORS.command("verify", epilog=_EXAMPLES)
@events_argument
@click.option("--mutate", is_flag=True, help="Also seek wrong variants of reference.py that pass.")
@click.option(
    "--derive-limits",
    is_flag=True,
    help="Time the right solutions anew, and keep a limit for each event that gives none.",
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "json"]),
    default="text",
    help="How to report.",
)
@running_options
@click.option("--no-cache", is_flag=True, help="Run everything, and keep no outcome.")
@contest_option()
def command(
    events: tuple[Path, ...],
    mutate: bool,
    derive_limits: bool,
    format_name: str,
    no_cache: bool,
    **running: Any,
) -> Status:
    """Test events: right solutions must pass, and wrong ones must fail.

    It also takes a problem package, or a folder of them, outside any contest.
    """
    start_sandbox_search(running)
    from grader.grading import Options, judge_with_progress
    from grader.model import Finding, Level
    from grader.plugins.authoring.report import render_json, render_text
    from grader.plugins.authoring.verification import Verification
    from grader.plugins.authoring.verifying import contest_findings, verify_contest

    refused: dict[str, GradeError] = {}
    with stdout_kept_clean():
        plugins = loaded_plugins()
        contest = _read(events, plugins, refused)
        with judge_with_progress(contest, plugins, Options(cache=not no_cache, **running)) as judge:
            for plugin in judge.events.values():
                event_commands(plugin, plugins)  # refuses a built-in name
            verified = verify_contest(judge, mutate=mutate, retimed=derive_limits)
    for name, error in refused.items():
        notify(f"Error: {error}")
        verified[name] = Verification((Finding(Level.FAIL, str(error)),))
    if contest.events or format_name == "json":
        render = render_json if format_name == "json" else render_text
        deliver(render(dict(sorted(verified.items())), contest_findings(contest)), None)
    if refused:
        return Status.BAD_INPUT
    return Status.OK if all(each.sound for each in verified.values()) else Status.FAILED


def _read(paths: tuple[Path, ...], plugins: Plugins, refused: dict[str, GradeError]) -> Contest:
    from grader.grading import read_contest
    from grader.plugins.authoring.loose import loose_packages, read_loose

    here, locator = Path.cwd(), Locator(plugins)
    is_named = named_contest(click.get_current_context())
    if not (paths or is_named) and locator.is_package(here) and not locator.enclosing_contest(here):
        paths = (here,)
    if packages := loose_packages(paths, locator):
        return read_loose(packages, plugins, refused)
    root, names = chosen_events(paths)
    return read_contest(root, plugins, names, entries=False, refused=refused)
