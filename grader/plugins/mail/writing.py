"""Writes files whole or not at all, and never through a link."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import GradeError
from grader.files.reading import shown
from grader.files.writing import replace_whole


def check_folder(folder: Path) -> None:
    """A folder that will be written to must be a real one, or not be there yet."""
    if folder.is_symlink():
        raise GradeError(f"{shown(folder)} is a link, and intake never writes through one")
    if folder.exists() and not folder.is_dir():
        raise GradeError(f"{shown(folder)} is a file, and intake needs a folder there")


def write_whole(path: Path, data: bytes) -> None:
    with resumable(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_whole(path, data)


@contextmanager
def resumable(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "mend that and run intake again, which will finish the work"
        raise GradeError(f"{shown(path)}: {error.strerror}; {advice}") from error
