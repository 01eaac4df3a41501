"""`grade check`."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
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
    start_sandbox_search,
    stdout_kept_clean,
)
from grader.cli.output import deliver
from grader.errors import GradeError
from grader.files.reading import name_text
from grader.formats.layout import event_folders
from grader.plugins import Plugins

if TYPE_CHECKING:
    from grader.feedback.checking import Check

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
    # Gradescope runs somebody else's code, which must never go without a sandbox unasked.
    graded_for_others = format_name == "gradescope"
    running["own_code"] = not graded_for_others

    def once() -> Status:
        try:
            with stdout_kept_clean():
                check = _check(file, event, 0 if graded_for_others else shrink, running)
        except GradeError as error:
            if graded_for_others:
                _write_refusal(error, output)
            raise
        deliver(_render(check, format_name), output)
        return Status.FAILED if check.result.failures() else Status.OK

    return _watch(file, once) if watch else once()


def _write_refusal(error: GradeError, output: Path | None) -> None:
    from grader.reports.gradescope import render_refusal
    from grader.sandbox.choice import NoSandbox

    # Any other error may quote a hidden case.
    if isinstance(error, NoSandbox):
        deliver(render_refusal(str(error)), output)


def _check(file: Path, name: str | None, shrink: float, running: Any) -> Check:
    start_sandbox_search(running)
    from grader.cli.progress import judge_with_progress
    from grader.entries.programs import read_program
    from grader.feedback.checking import check_attempt
    from grader.formats.contest import read_contest
    from grader.judging.judge import Options
    from grader.model import Attempt

    plugins, folder = Plugins(), file.absolute().parent
    root = contest_root(folder, fallback=installed_root(plugins.events))
    contest = read_contest(root, plugins, [name or _event_of(file, root, plugins)], entries=False)
    (event,) = contest.events
    # A stranger's link could lead to the reference, or to the seed.
    entered = "submissions" in (folder.name.lower(), folder.parent.name.lower())
    try:
        if entered and folder.is_symlink():
            raise ValueError("its folder is a link, and links are never followed")
        program = read_program(file, root, plugins, follow=not entered)
    except ValueError as error:
        raise GradeError(f"{file}: {error}") from error
    with judge_with_progress(contest, plugins, Options(**running)) as judge:
        return check_attempt(judge, Attempt(name_text(folder.name), event, program), shrink)


def _event_of(file: Path, root: Path, plugins: Plugins) -> str:
    from grader.entries.submissions import likely_event
    from grader.formats.contest import read_contest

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
