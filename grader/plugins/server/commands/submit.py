"""`grade submit`."""

import io
import os
import zipfile
from pathlib import Path

import click

from grader.commands import Audience, Status, notify
from grader.errors import GradeError
from grader.files.reading import MAX_SOURCE, blamed_on_file, name_text, read_bytes
from grader.text import plural, printable, printable_lines
lazy from grader.model import Measure
lazy from grader.reports import scores

_EXAMPLES = """\b
Example:
  export GRADE_CODE=...
  grade submit primes.pl --server https://contest.example"""


@Audience.CONTESTANTS.command("submit", epilog=_EXAMPLES)
@click.argument("file", type=click.Path(exists=True, readable=False, path_type=Path))
@click.option(
    "--server",
    metavar="URL",
    required=True,
    envvar="GRADE_SERVER",
    help="The contest's address, unless it is in GRADE_SERVER.",
)
@click.option("--event", metavar="NAME", help="The event, if the file is not named after it.")
@click.option("--check", is_flag=True, help="Run the public cases only, which does not count.")
def command(file: Path, server: str, event: str | None, check: bool) -> Status:
    """Send a file, folder or zip to a server, and show its verdict.

    Your code is read from the variable GRADE_CODE.
    """
    from grader.plugins.server.client import Client

    if not (code := os.environ.get("GRADE_CODE", "").strip()):
        raise GradeError("GRADE_CODE is not set; put the code that you sign in with in it")
    client = Client(server, code, "checks" if check else "attempts")
    name = name_text(file.resolve().name if file.is_dir() else file.name)
    with blamed_on_file(file):
        data = _zipped(file) if file.is_dir() else read_bytes(file, MAX_SOURCE)
    receipt = client.send(event or "", f"{name}.zip" if file.is_dir() else name, data)
    notify(f"Sent {name} for {receipt.event}, as {'check' if check else 'attempt'} {receipt.id}.")
    answer = client.verdict(receipt)
    accepted = answer.verdict == "accepted"
    verdict = printable(answer.verdict or "").replace("-", " ")
    points = plural(answer.points or 0, "point")
    if answer.worth is not None:
        points = f"{answer.points} of {plural(answer.worth, 'point')}"
    if check:
        points = "on the public cases"
    if answer.value is not None:
        measure = Measure(answer.value, answer.best, answer.value_cases)
        points += f"  {scores.beside_best(measure, answer.objective)}"
    if answer.uncounted:
        points += f" ({printable(answer.uncounted)}, so it does not count)"
    click.echo(
        f"{click.style(printable(name), bold=True)}  "
        f"{click.style(verdict, fg='green' if accepted else 'red', bold=True)}  "
        f"{points}"
    )
    if answer.feedback:
        click.echo(f"\n{printable_lines(answer.feedback)}", nl=False)
    return Status.OK if accepted else Status.FAILED


def _zipped(folder: Path) -> bytes:
    from grader.grading import read_files

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in read_files(folder, follow=True)[0].items():
            archive.writestr(name, data)
    return packed.getvalue()
