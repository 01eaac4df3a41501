"""Finds and reads the files that a statement names, within bounds."""

import posixpath
import re
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress

from grader.model import Blob
from grader.statements.syntax import escaped
from grader.text import MIB, decode, normalized, shorten

IMAGE_SUFFIX = r"\.(?i:png|jpe?g|gif|webp|svg)"
ROOM_FOR_IMAGES = 8 * MIB  # of one statement, as URIs
LARGEST_MARKDOWN = ROOM_FOR_IMAGES + 2 * MIB


class UnusableFile(Exception):
    """A file cannot go into a statement. The message says why."""


def find(files: Container[str], name: str, suffixes: Iterable[str] = ()) -> str:
    """The key of the file that a statement means. It may leave one of the suffixes out."""
    path = posixpath.normpath(name.strip())
    for suffix in ("", *suffixes):
        if path + suffix in files:
            return path + suffix
    raise UnusableFile("it is not in the statement's folder")


def is_image_name(name: str) -> bool:
    return bool(re.search(rf"{IMAGE_SUFFIX}\Z", name))


def folded(name: str) -> str:
    """Equal for the spellings that Windows or macOS would take for one file."""
    return normalized("NFC", name.casefold()).replace("\\", "/")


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


def versions(files: Mapping[str, Blob]) -> dict[str, str]:
    """They go by what the files hold, so a copy of the contest is no edit."""
    return {name: _version(data) for name, data in files.items()}


def _version(file: Blob) -> str:
    with suppress(OSError):  # a file that is being saved must not stop a grading
        return file.digest
    return repr(file)


def notice(message: str) -> str:
    """The Markdown that stands in for something that is left out."""
    return escaped(f"[{shorten(' '.join(message.split()), 200)}]")
