"""`grade init`."""

import shlex
from pathlib import Path

import click

from grader.cli.audience import Audience
from grader.core.contest.layout import SAMPLE_PARTS, sample_root
from grader.errors import GradeError
from grader.files.ignoring import IGNORE_FILE, IGNORED
from grader.files.reading import find, listing
from grader.files.writing import create_all


@Audience.ORGANISERS.command("init", epilog="\b\nExample:\n  grade init demo && grade demo/events/")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Write the sample contest into a folder. Nothing is overwritten."""
    from grader.core.contest.seed import SEED_FILE, new_seed

    if taken := find(folder, *SAMPLE_PARTS, "contest.yml", SEED_FILE, unique=False):
        raise GradeError(f"{taken} already exists; pick another folder")
    pending = [sample_root() / part for part in SAMPLE_PARTS]
    files = {folder / SEED_FILE: f"{new_seed()}\n".encode()}
    if not (folder / IGNORE_FILE).exists():
        files[folder / IGNORE_FILE] = IGNORED
    for path in pending:
        if path.is_dir():
            pending += listing(path)
        else:
            files[folder / path.relative_to(sample_root())] = path.read_bytes()
    create_all(files)
    click.echo(f"Wrote the sample contest. Next: grade {shlex.quote(f'{folder}/events/')}")
