"""`grade audit`."""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from grader.commands import (
    Audience,
    cache_option,
    chosen_events,
    contest_option,
    deliver,
    events_argument,
    loaded_plugins,
    running_options,
    scheduler_option,
    stdout_kept_clean,
)

_MODULES = {"text": "text", "json": "as_json", "html": "as_html"}
_EXAMPLES = """\b
Examples:
  grade audit events/
  grade audit events/ --format html --output audit.html"""


@Audience.JURY.command("audit", epilog=_EXAMPLES)
@events_argument
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(_MODULES)),
    help="html shows similar entries side by side.",
)
@click.option("--output", "-o", type=click.Path(path_type=Path), help="A file for the findings.")
@click.option(
    "--budget",
    type=click.FloatRange(0, 86_400),
    metavar="SECONDS",
    help="The most time to spend on trying new inputs; 30 by default.",
)
@running_options
@cache_option
@scheduler_option
@contest_option()
def command(
    events: tuple[Path, ...],
    format_name: str | None,
    output: Path | None,
    budget: float | None,
    no_cache: bool,
    **running: Any,
) -> None:
    """Find wrong answer keys, weak cases and copies.

    It changes no verdict, and ends with what to do about each finding.
    """
    from grader.grading import Options, grade_contest, judge_with_record, read_contest
    from grader.plugins.audit.auditing import BUDGET, audit

    with stdout_kept_clean():
        plugins = loaded_plugins()
        root, names = chosen_events(events)
        contest = read_contest(root, plugins, names)
        with judge_with_record(contest, Options(cache=not no_cache, **running)) as judge:
            found = audit(judge, grade_contest(judge), BUDGET if budget is None else budget)
    ending = output.suffix.lower().lstrip(".") if output else ""
    module = _MODULES.get(format_name or ending, "text")
    deliver(import_module(f"grader.plugins.audit.reports.{module}").render(found), output)
