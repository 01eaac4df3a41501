"""`grade verify`."""

from pathlib import Path
from typing import Any

import click

from grader.cli.common import (
    Status,
    chosen_events,
    contest_option,
    events_argument,
    running_options,
    stdout_kept_clean,
)
from grader.cli.output import deliver
from grader.cli.plugin_commands import event_commands
from grader.plugins import Plugins


@click.command("verify", epilog="\b\nExample:\n  grade verify events/primes --mutate")
@events_argument
@click.option("--mutate", is_flag=True, help="Also seek wrong variants of reference.py that pass.")
@running_options
@contest_option()
def command(events: tuple[Path, ...], mutate: bool, **running: Any) -> Status:
    """Prove events sound: references pass, mistakes and junk do not."""
    from grader.authoring.verifying import verify_contest
    from grader.cli.progress import judge_with_progress
    from grader.formats.contest import read_contest
    from grader.judging.judge import Options
    from grader.model import Level
    from grader.reports.verification import render

    with stdout_kept_clean():
        plugins = Plugins()
        root, names = chosen_events(events)
        contest = read_contest(root, plugins, names, entries=False)
        with judge_with_progress(contest, plugins, Options(**running)) as judge:
            for plugin in judge.events.values():
                event_commands(plugin)  # refuses a built-in name
            findings = verify_contest(judge, mutate=mutate)
    deliver(render(findings), None)
    failed = any(each.level is Level.FAIL for found in findings.values() for each in found)
    return Status.FAILED if failed else Status.OK
