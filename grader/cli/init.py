"""`grade init`."""

from pathlib import Path

import click

from grader.errors import GradeError


@click.command("init", epilog="\b\nExample:\n  grade init demo && grade demo/events/")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Write the sample contest into DIR. Nothing is overwritten."""
    import shlex
    import shutil

    from grader.files.reading import find, listing
    from grader.formats.layout import SAMPLE_PARTS, sample_root

    if taken := find(folder, *SAMPLE_PARTS, "contest.yml", unique=False):
        raise GradeError(f"{taken} already exists; pick another folder")
    pending = [sample_root() / part for part in SAMPLE_PARTS]
    for path in pending:
        if path.is_dir():
            pending += listing(path)
        else:
            target = folder / path.relative_to(sample_root())
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)  # not its mode: an installed copy may be read-only
    click.echo(f"Wrote the sample contest. Next: grade {shlex.quote(f'{folder}/events/')}")
