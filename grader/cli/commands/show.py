"""`grade show`."""

import sys
from datetime import UTC, datetime

import click

from grader.cli.audience import Audience
from grader.cli.console import notify
from grader.cli.loaded import loaded_plugins
from grader.cli.options import contest_option, contest_root, installed_root
from grader.cli.output import deliver
from grader.errors import GradeError
lazy from grader.core.judging.examples import with_answers


@Audience.CONTESTANTS.command(
    "show", epilog="\b\nExamples:\n  grade show primes\n  grade show primes --solution"
)
@click.argument("name", metavar="EVENT")
@click.option("--lang", default="en", metavar="CODE", help="A translation, such as de or pt-BR.")
@click.option("--solution", is_flag=True, help="Show the references in place of the statement.")
@contest_option()
def command(name: str, lang: str, solution: bool) -> None:
    """Show an event's statement, deadline, examples and languages."""
    from grader.core.contest.reading import read_contest
    from grader.core.entries.profiles import with_people
    from grader.core.feedback.redaction import public_part
    from grader.core.languages.adjusting import for_contest
    from grader.core.languages.variants import as_run_in
    from grader.core.reports.event.languages import render_language_names, render_languages
    from grader.core.reports.event.statement import render_references, render_statement
    from grader.model.access import is_over

    plugins = loaded_plugins()
    root = contest_root(fallback=installed_root(plugins.events))
    contest = read_contest(root, plugins, [name], entries=False)
    (event,) = contest.events.values()
    for notice in contest.notices:
        notify(f"Warning: {notice}")
    if solution:
        if not event.references:
            raise GradeError(f"there is no reference for {event.name} here; a pack holds none")
        if event.deadline and not is_over(with_people(contest), event, datetime.now(UTC)):
            notify("The deadline has not passed, so keep these from the contestants.")
        deliver(render_references(event), None)
        return
    wanted = lang.lower().replace("_", "-")
    family = wanted.partition("-")[0]
    near = [code for code in event.statements if code.partition("-")[0] == family]
    code = wanted if wanted in near else next(iter(near), "en")
    if not near and event.statements:
        notify(f"No statement is in {lang}, only in {', '.join(event.statements)}.")
    if code not in event.statements:
        code = next(iter(event.statements), code)
    event = public_part(event)
    if event.references and not all(c.answer or c.answer_files or c.example for c in event.cases):
        event = with_answers(event, contest, plugins, notify)
    languages = as_run_in(event, for_contest(plugins, contest.languages))
    statement = render_statement(event, event.statements.get(code, "This event has no statement."))
    if sys.stdout.isatty():
        deliver(statement + render_language_names(languages, event.name), None)
    else:
        deliver(statement + render_languages(languages, event.rules), None)
