"""Writes files whole or not at all."""

import fcntl
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from grader.errors import GradeError
from grader.files.reading import shown


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A file to write, which takes the old one's place only once it is complete.

    A link is replaced, not followed.
    """
    unfinished = path.with_name(f".{os.urandom(6).hex()}.unfinished")
    try:
        with open(unfinished, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
        unfinished.replace(path)
    except BaseException:
        unfinished.unlink(missing_ok=True)
        raise


def write_durably(path: Path, data: bytes) -> None:
    """Write a file, and any folders above it, so that all of it would outlast a power cut."""
    with ExitStack() as undo:
        changed = [path.parent, *(each.parent for each in path.parents if not each.is_dir())]
        _make_folder(path.parent, undo)
        if not path.exists():
            undo.callback(path.unlink, missing_ok=True)
        with replacing(path) as file:
            with suppress(FileNotFoundError):  # what it replaces may hold a secret
                shutil.copymode(path, file.name)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        for folder in changed:
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
        undo.pop_all()


def remove_unfinished(folder: Path) -> None:
    """Clear away what `replacing` left when it was killed. Nobody else may be writing there."""
    for path in folder.glob(f".{'[0-9a-f]' * 12}.unfinished"):
        path.unlink()


def replace_whole(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Wait for any other writer to this folder. Locking the folder itself leaves no file."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def create_all(files: Mapping[Path, bytes]) -> None:
    """Write new files, with their folders. If any one fails, none of them is left."""
    with ExitStack() as undo:
        for path, data in files.items():
            try:
                _make_folder(path.parent, undo)
                with path.open("xb") as file:
                    undo.callback(path.unlink)
                    file.write(data)
            except OSError as error:
                raise GradeError(f"{shown(path)}: {error.strerror}; nothing was written") from error
        undo.pop_all()


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
