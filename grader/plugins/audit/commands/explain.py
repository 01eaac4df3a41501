"""`grade explain`."""

import shlex
from pathlib import Path
from typing import Any

import click

from grader.commands import (
    Audience,
    contest_option,
    deliver,
    loaded_plugins,
    notify,
    running_options,
    stdout_kept_clean,
)
from grader.files.reading import shown

_EXAMPLES = """\b
Examples:
  grade explain submissions/team-1/primes.pl
  grade explain submissions/team-1/primes.pl --case large --keep dispute"""


@Audience.JURY.command("explain", epilog=_EXAMPLES)
@click.argument("file", type=click.Path(exists=True, readable=False, path_type=Path))
@click.option(
    "--case",
    "cases",
    metavar="NAME",
    multiple=True,
    help="A case to show; by default, the first three that failed.",
)
@click.option(
    "--keep",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each shown case's files there, with a script that runs it.",
)
@click.option("--event", metavar="NAME", help="The event, if the file is not named after it.")
@running_options
@contest_option()
def command(
    file: Path, cases: tuple[str, ...], folder: Path | None, event: str | None, **running: Any
) -> None:
    """Show one entry to the jury, hidden cases and all.

    A late entry is run too, to say what it would have earned.
    """
    from grader.grading import Options, judge_with_record, read_attempt
    from grader.plugins.audit.explaining import explain
    from grader.plugins.audit.keeping import keep
    from grader.plugins.audit.reports.explanation import render

    with stdout_kept_clean():
        plugins = loaded_plugins()
        contest, attempt = read_attempt(file, event, plugins, own_code=False, entries=True)
        # As an entry of the contest, it has its time and its rulings.
        path = file.resolve()
        entered = (a for a in contest.attempts if (contest.root / a.program.file).resolve() == path)
        attempt = next(entered, attempt)
        with judge_with_record(contest, Options(cache=True, **running)) as judge:
            explanation = explain(judge, attempt, cases)
            words = ["grade", "explain", str(file.absolute()), "--event", attempt.event]
            again = shlex.join([*words, "--contest", str(contest.root)])
            kept = keep(judge, explanation, folder, again) if folder else []
    deliver(render(explanation, contest), None)
    for home in kept:
        told = f"Kept {shown(home)}."
        if (script := home / "run.sh").exists():
            told += f" To run it with no sandbox: sh {shlex.quote(shown(script))}"
        notify(told)
