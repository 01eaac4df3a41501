"""`grade check`."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.audience import Audience
from grader.cli.console import Status, notify, stdout_kept_clean
from grader.cli.loaded import loaded_plugins
from grader.cli.options import contest_option, running_options, start_sandbox_search
from grader.cli.output import deliver
from grader.cli.refusals import refusal_reported
from grader.cli.reporters import FormatOption, Reporters, any_reporters, plugins_with_reports
from grader.core.loading import blamed_on
from grader.errors import GradeError
from grader.hookspecs import Reporter

if TYPE_CHECKING:
    from grader.core.feedback.checking import Check

_OWN_FORMATS = ("text", "json")
_SHORTEST_REST = 0.03  # seconds between two looks at a watched program
_EXAMPLES = """\b
Examples:
  grade check primes.pl
  grade check primes.zip
  grade check draft.py --event primes --watch"""


def _completions(_context: click.Context, _option: object, typed: str) -> list[str]:
    return [name for name in _formats(any_reporters()) if name.startswith(typed)]


@Audience.CONTESTANTS.command("check", epilog=_EXAMPLES)
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option("--event", metavar="NAME", help="The event, if the file is not named after it.")
@click.option(
    "--format",
    "format_name",
    default="text",
    metavar="NAME",
    cls=FormatOption,
    shell_complete=_completions,
    describe=lambda reporters: (
        f"{', '.join(_formats(reporters))}. None shows a hidden case's data."
    ),
)
@click.option("--output", "-o", type=click.Path(path_type=Path), help="A file for the report.")
@click.option("--watch", is_flag=True, help="Check again each time a file is saved.")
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
    """Judge one file, folder or zip, and explain what is wrong with it."""
    reporter = None if format_name in _OWN_FORMATS else _reporter(format_name, output)
    # Then it is somebody else's code, which must never go without a sandbox unasked.
    graded_for_others = reporter is not None
    running["own_code"] = not graded_for_others
    if not graded_for_others:  # there, a missing file is for the report to tell of
        _require("file", file, click.Path(exists=True))

    def once() -> Status:
        with refusal_reported(reporter, output), stdout_kept_clean():
            check = _check(file, event, 0 if graded_for_others else shrink, running)
        deliver(_render(check, format_name, reporter), output)
        return Status.FAILED if check.result.verdict.failed else Status.OK

    return _watch(file, output, once) if watch else once()


def _formats(reporters: Reporters) -> list[str]:
    return [*_OWN_FORMATS, *(name for name, each in reporters.items() if each.for_contestant)]


def _reporter(name: str, output: Path | None) -> Reporter:
    reporters = plugins_with_reports(name, output).reports
    _require("format_name", name, click.Choice(_formats(reporters)))
    return reporters[name]


def _require(name: str, value: object, kind: click.ParamType[Any]) -> None:
    """Fails as click would have, had the parameter been of that kind."""
    context = click.get_current_context()
    (parameter,) = (each for each in context.command.params if each.name == name)
    kind.convert(value, parameter, context)


def _check(file: Path, event: str | None, shrink: float, running: Any) -> Check:
    start_sandbox_search(running)
    from msgspec.structs import replace

    from grader.cli.checked_file import read_attempt, was_entered
    from grader.cli.progress import judge_with_progress
    from grader.core.feedback.checking import check_attempt
    from grader.core.judging.opening import Options

    plugins, options = loaded_plugins(), Options(**running)
    contest, attempt = read_attempt(file, event, plugins, own_code=options.own_code)
    options = replace(options, own_code=options.own_code and not was_entered(file))
    with judge_with_progress(contest, plugins, options) as judge:
        return check_attempt(judge, attempt, shrink)


def _render(check: Check, format_name: str, reporter: Reporter | None) -> str | Mapping[str, str]:
    if reporter:
        with stdout_kept_clean(), blamed_on(f"the {format_name} report"):
            return reporter.render(check.report)
    if format_name == "json":
        from grader.core.reports.entry import feedback_json

        return feedback_json.render(check)
    from grader.core.reports.entry import feedback

    return feedback.render(check)


def _watch(file: Path, output: Path | None, once: Callable[[], Status]) -> Status:
    from grader.files.watching import Watcher

    folder, report = file.resolve().parent, output and output.resolve()
    watcher = Watcher(folder, [file.resolve().name.lower()])
    with suppress(KeyboardInterrupt):
        while True:
            try:
                once()
            except GradeError as error:
                notify(f"Error: {error}")
            notify(f"\nWatching {file}. Press Ctrl-C to stop.")
            while not ({folder / name for name in watcher.edits()} - {report} and file.exists()):
                time.sleep(max(_SHORTEST_REST, watcher.rest))
            click.clear()
    return Status.OK
