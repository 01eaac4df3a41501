"""Delivers a report: to stdout, to a file or to a folder."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import BinaryIO

import click

from grader.errors import GradeError
from grader.files.writing import replacing

_MANIFEST = ".grade-files"


def deliver(rendered: str | Mapping[str, str], path: Path | None) -> None:
    if not isinstance(rendered, str):
        if path is None:
            raise GradeError("that format writes a folder; name one with --output DIR")
        _write_folder(rendered, path)
    elif path is None or str(path) == "-":
        coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        click.echo(rendered, nl=False, color=coloured and os.environ.get("TERM") != "dumb")
    else:
        write_file(path, click.unstyle(rendered).encode())


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """A file to write a report to. The old one stays whole until the new one is."""
    if path.exists() and not path.is_file():
        with path.open("wb") as file:  # such as /dev/stdout; for a folder, this is the error
            yield file
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise GradeError(f"{path}: {error.strerror or error}") from error


def write_file(path: Path, data: bytes) -> None:
    with output_file(path) as file:
        file.write(data)


def _write_folder(files: Mapping[str, str], folder: Path) -> None:
    """Replaces what an earlier report left there, and touches nothing else."""
    manifest = folder / _MANIFEST
    earlier = set(manifest.read_text("utf-8").splitlines()) if manifest.is_file() else set()
    for name in {*files, *earlier}:
        if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
            raise GradeError(f"{name} lies outside {folder}")
        if name not in earlier and (folder / name).exists():
            raise GradeError(f"{folder / name} is not from an earlier report; pick another folder")
    write_file(manifest, "\n".join(sorted({*files, *earlier})).encode())
    for name, text in files.items():
        write_file(folder / name, text.encode())
    for name in earlier - {*files}:
        (folder / name).unlink(missing_ok=True)
    write_file(manifest, "\n".join(sorted(files)).encode())
