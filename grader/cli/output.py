"""Delivers a report: to stdout, to a file or to a folder."""

import codecs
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


def deliver(
    rendered: str | Mapping[str, str], path: Path | None, *, spreadsheet: bool = False
) -> None:
    """Write a report to `path`, or with none to stdout."""
    if not isinstance(rendered, str | Mapping):
        raise GradeError("that report must return a text, or a folder as a mapping of texts")
    if not isinstance(rendered, str):
        if path is None:
            raise GradeError("that format writes a folder; name one with --output DIR")
        _write_folder(rendered, path)
    elif path is None or _is_stdout(path):
        coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        click.echo(rendered, nl=False, color=coloured and os.environ.get("TERM") != "dumb")
    else:
        data = click.unstyle(rendered).encode()
        # Without the mark, Excel reads a file in the system's legacy encoding. That does ASCII no
        # harm, and a pipe leads to a program, which would take the mark for part of the header.
        if spreadsheet and not data.isascii() and not _is_stream(path):
            data = codecs.BOM_UTF8 + data
        write_file(path, data)


def _is_stdout(path: Path) -> bool:
    """`/dev/stdout` and its kin count, even where the shell has sent stdout to a file."""
    try:
        return str(path) == "-" or os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """A file to write a report to. The old one stays whole until the new one is."""
    if _is_stream(path):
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


def earlier_files(folder: Path) -> frozenset[str]:
    """The files that an earlier report wrote in a folder."""
    manifest = folder / _MANIFEST
    return frozenset(manifest.read_text("utf-8").splitlines() if manifest.is_file() else ())


def _holds(path: Path, data: bytes) -> bool:
    is_plain = path.is_file() and not path.is_symlink()
    return is_plain and path.stat().st_size == len(data) and path.read_bytes() == data


def _write_folder(files: Mapping[str, str], folder: Path) -> None:
    """Replaces what an earlier report left there, and touches nothing else."""
    manifest, earlier = folder / _MANIFEST, earlier_files(folder)
    for name in {*files, *earlier}:
        if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
            raise GradeError(f"{name} lies outside {folder}")
        if name not in earlier and (folder / name).exists():
            raise GradeError(f"{folder / name} is not from an earlier report; pick another folder")
    write_file(manifest, "\n".join(sorted({*files, *earlier})).encode())
    for name, text in files.items():
        if not _holds(folder / name, data := text.encode()):  # replacing a file waits for the disk
            write_file(folder / name, data)
    for name in earlier - {*files}:
        (folder / name).unlink(missing_ok=True)
    write_file(manifest, "\n".join(sorted(files)).encode())
