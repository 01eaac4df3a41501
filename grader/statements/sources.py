"""Finds and reads the files that a statement names, within bounds."""

import posixpath
from collections.abc import Iterable, Mapping

from grader.model import Blob
from grader.statements.syntax import escaped
from grader.text import decode, shorten


class UnusableFile(Exception):
    """A file cannot go into a statement. The message says why."""


def find(files: Mapping[str, Blob], name: str, suffixes: Iterable[str] = ()) -> str:
    """The key of the file that a statement means. It may leave one of the suffixes out."""
    path = posixpath.normpath(name.strip())
    for suffix in ("", *suffixes):
        if path + suffix in files:
            return path + suffix
    raise UnusableFile("it is not in the statement's folder")


def read_bytes(file: Blob, most: int) -> bytes:
    if file.size > most:
        raise UnusableFile(f"it has more than {most:,} bytes")
    try:
        return file.read()
    except OSError as error:
        raise UnusableFile("it cannot be read") from error


def read_text(file: Blob, most: int) -> str:
    try:
        return decode(read_bytes(file, most))
    except ValueError as error:
        raise UnusableFile(str(error)) from error


def notice(message: str) -> str:
    """The Markdown that stands in for something that is left out."""
    return escaped(f"[{shorten(' '.join(message.split()), 200)}]")
