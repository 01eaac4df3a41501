"""`grade check`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.common import (
    Status,
    contest_option,
    contest_root,
    installed_root,
    notify,
    running_options,
)
from grader.errors import GradeError

if TYPE_CHECKING:
    from grader.feedback.checking import Check
    from grader.plugins import Plugins

_EXAMPLES = "\b\nExamples:\n  grade check primes.pl\n  grade check draft.py --event primes --watch"


@click.command("check", epilog=_EXAMPLES)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--event", metavar="NAME", help="The event, if the file is not named after it.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "json", "gradescope"]),
    default="text",
    help="How to report. No format shows a hidden case's data.",
)
@click.option("--output", "-o", type=click.Path(path_type=Path), help="A file for the report.")
@click.option("--watch", is_flag=True, help="Check again each time the file is saved.")
@click.option(
    "--shrink",
    type=click.FloatRange(0, 3600),
    default=10,
    metavar="SECONDS",
    help="The most time to spend on finding a smallest failing input; 10 by default.",
)
@running_options
@contest_option()
def command(
    file: Path,
    event: str | None,
    format_name: str,
    output: Path | None,
    watch: bool,
    shrink: float,
    **running: Any,
) -> Status:
    """Judge one file, and explain what is wrong with it."""
    from grader.cli.output import deliver

    def once() -> Status:
        check = _check(file, event, 0 if format_name == "gradescope" else shrink, running)
        deliver(_render(check, format_name), output)
        return Status.FAILED if check.result.failures() else Status.OK

    return _watch(file, once) if watch else once()


def _check(file: Path, name: str | None, shrink: float, running: Any) -> Check:
    from grader.cli.progress import judge_with_progress
    from grader.entries.programs import read_program
    from grader.feedback.checking import check_program
    from grader.files.reading import name_text
    from grader.formats.contest import read_contest
    from grader.judging.judge import Options
    from grader.plugins import Plugins

    plugins = Plugins()
    root = contest_root(file.absolute().parent, fallback=installed_root(plugins.events))
    contest = read_contest(root, plugins, [name or _event_of(file, root, plugins)], entries=False)
    (event,) = contest.events.values()
    try:
        # A stranger's link could lead to the reference, or to the seed.
        entered = "submissions" in map(str.lower, file.absolute().parts[-3:-1])
        if entered and file.absolute().parent.is_symlink():
            raise ValueError("its folder is a link, and links are never followed")
        program = read_program(file, root, plugins, follow=not entered)
    except ValueError as error:
        raise GradeError(f"{file}: {error}") from error
    with judge_with_progress(contest, plugins, Options(own_code=True, **running)) as judge:
        return check_program(judge, event, program, name_text(file.absolute().parent.name), shrink)


def _event_of(file: Path, root: Path, plugins: Plugins) -> str:
    from grader.entries.submissions import likely_event
    from grader.formats.contest import read_contest
    from grader.formats.layout import event_folders

    folders = {**plugins.events, **event_folders(root)}
    if file.stem.lower() in folders:
        return file.stem
    for name, folder in folders.items():  # a reference or a mistake
        if file.resolve().is_relative_to(folder.resolve()):
            return name
    if likely := likely_event(file, read_contest(root, plugins, entries=False).events):
        notify(f"Checking it as {likely}. To enter it, name it {likely}{file.suffix.lower()}.")
        return likely
    raise GradeError(
        f"no event is named {file.stem}; pass --event with one of: {', '.join(folders)}"
    )


def _render(check: Check, format_name: str) -> str:
    if format_name == "json":
        from grader.reports import feedback_json

        return feedback_json.render(check)
    if format_name == "gradescope":
        from grader.reports import gradescope

        return gradescope.render(check.report)
    from grader.reports import feedback

    return feedback.render(check)


def _watch(file: Path, once: Callable[[], Status]) -> Status:
    from itertools import chain

    from watchfiles import watch

    # The folder is watched, since many editors save by putting a new file in the old one's place.
    # Waking at times as well catches a save that came during the first check.
    saves = watch(file.resolve().parent, recursive=False, rust_timeout=1000, yield_on_timeout=True)
    checked = None
    try:
        for _ in chain([None], saves):
            if file.exists() and checked != (saved := file.stat().st_mtime_ns):
                if checked:
                    click.clear()
                checked = saved
                try:
                    once()
                except GradeError as error:
                    notify(f"Error: {error}")
                notify(f"\nWatching {file}. Press Ctrl-C to stop.")
    except KeyboardInterrupt:
        pass
    return Status.OK
