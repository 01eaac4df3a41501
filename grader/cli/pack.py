"""`grade pack`."""

from pathlib import Path
from typing import Any

import click

from grader.cli.common import contest_option, contest_root, notify, running_options
from grader.errors import GradeError


@click.command("pack", epilog="\b\nExample:\n  grade pack competitors-pack.zip")
@click.argument("out", metavar="OUT.zip", type=click.Path(dir_okay=False, path_type=Path))
@running_options
@contest_option()
def command(out: Path, **running: Any) -> None:
    """Write the Competitors' Pack, with nothing secret in it."""
    from grader.cli.output import write_file
    from grader.cli.progress import judge_with_progress
    from grader.feedback.hints import record_mistakes
    from grader.formats.contest import read_contest
    from grader.formats.native.pack import make_pack, plugin_files
    from grader.judging.judge import Options
    from grader.plugins import Plugins
    from grader.text import plural, printable

    if out.suffix.lower() != ".zip":
        raise GradeError(f"{out} must end in .zip")
    plugins = Plugins()
    contest = read_contest(contest_root(), plugins, entries=False)
    with judge_with_progress(contest, plugins, Options(**running)) as judge:
        code = {name: plugin_files(e, judge.events[name]) for name, e in contest.events.items()}
        suites = [judge.public_suite(event) for event in contest.events.values()]
        mistakes = record_mistakes(suites, judge.dispatcher)
    write_file(out, make_pack(contest, code, mistakes))

    cases = plural(sum(len(suite.cases) for suite in suites), "public case")
    click.echo(printable(f"Wrote {out}: {plural(len(suites), 'event')}, {cases}."))
    included = [f"events/{name}/{file}" for name, files in code.items() for file in sorted(files)]
    if not included:
        click.echo("It holds no plugin code.")
        return
    click.echo("Judging needs this plugin code. See that it gives no solution away:")
    for file in included:
        click.echo(f"  {printable(file)}")
    if contest.seed is None and any(code[n] and e.batches for n, e in contest.events.items()):
        notify("With no seed in contest.yaml, that code also gives away the generated cases.")
