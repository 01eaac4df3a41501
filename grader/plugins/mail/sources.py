"""Finds each mail in the files and folders given, and undoes the way that it was saved."""

import codecs
import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.errors import GradeError
from grader.files.reading import listing, name_text, read_bytes, shown
from grader.model import MIB, Skipped
from grader.plugins.mail.discarded import discarded_by_headers, discarded_by_name
from grader.text import decode

MAX_MAIL = 10 * MIB
MAX_MAILBOX = 512 * MIB

# The look-ahead keeps a body whole where the mbox's writer did not escape "From ".
_SEPARATOR = re.compile(rb"^From (?:.{0,500}\d:\d\d.{0,60}|\S* ?)\n(?=[\w-]+:.)", re.MULTILINE)
_HEADER = re.compile(rb"^(?:from|subject|received|date|message-id):", re.I | re.MULTILINE)
# What mail programs add to a mailbox as its owner reads it.
_BOOKKEEPING = re.compile(
    rb"^(?:status|lines|content-length|x-(?:status|uid|keywords|mozilla-\w+|gmail-labels)):.*\n",
    re.IGNORECASE | re.MULTILINE,
)


class RawMail(Struct, frozen=True):
    """One mail's bytes.

    `origin` tells the user where it is. `id` is the same however the mail was saved.

    `discarded` says how its mailbox shows that it was thrown away, if it was.
    """

    origin: str
    id: str
    data: bytes
    discarded: str = ""


def find_mail(paths: Sequence[Path], own: Path) -> Iterator[RawMail | Skipped]:
    """Every mail under these paths. The folder `own` is passed over where it lies inside one."""
    for path in paths:
        if path.is_dir():
            yield from _folder(path, own.resolve())
        else:
            yield from _file(path, single=False)


def _folder(folder: Path, own: Path) -> Iterator[RawMail | Skipped]:
    try:
        paths = listing(folder)
    except GradeError as error:
        yield Skipped(_origin(folder), f"it cannot be read: {error.__cause__}")
        return
    if {"cur", "new"} <= {path.name for path in paths}:
        # A Maildir's tmp/ holds unfinished deliveries, and its loose files are indexes.
        paths = [path for path in paths if path.is_dir() and path.name != "tmp"]
    for path in paths:
        discarded = discarded_by_name(path.name)
        for found in _within(path, own):
            marked = discarded and isinstance(found, RawMail)
            yield replace(found, discarded=discarded) if marked else found


def _within(path: Path, own: Path) -> Iterator[RawMail | Skipped]:
    if not path.is_dir():
        yield from _file(path, single=path.parent.name in ("cur", "new"))
    elif path.is_symlink():
        yield Skipped(_origin(path), "it is a link to a folder; name it on the command line")
    elif path.resolve() != own:
        yield from _folder(path, own)


def _file(path: Path, *, single: bool) -> Iterator[RawMail | Skipped]:
    origin = _origin(path)
    single = single or path.suffix.lower() == ".eml"
    try:
        data = _as_sent(read_bytes(path, MAX_MAIL if single else MAX_MAILBOX))
    except ValueError as error:
        yield Skipped(origin, str(error))
        return
    if not data.startswith(b"From "):
        yield _mail(origin, data)
    elif single:
        yield _mail(origin, data.partition(b"\n")[2])
    else:
        for number, mail in enumerate(_SEPARATOR.split(data.partition(b"\n")[2]), 1):
            yield _mail(f"{origin} #{number}", re.sub(rb"(?m)^>(>*From )", rb"\1", mail))


def as_stored(data: bytes) -> bytes:
    """Undo what an editor did to the encoding and line ends of a mail in `intake/`."""
    with suppress(ValueError):  # what is no text is refused when it is read as a mail
        data = _as_sent(data)
    return data.rstrip(b"\n") + b"\n"


def _as_sent(data: bytes) -> bytes:
    """Undo the encoding and line ends that a file was saved with.

    Bytes stay bytes where they can, since each part of a mail has a charset of its own.
    """
    start = data[:4096]
    if b"\0" in start[:64] or b"\n" not in start:  # UTF-16, UTF-32, or lines that end in CR
        data = decode(data).encode()
    return re.sub(rb"\r\r?\n", b"\n", data.removeprefix(codecs.BOM_UTF8)).lstrip()


def _mail(origin: str, data: bytes) -> RawMail | Skipped:
    if len(data) > MAX_MAIL:
        return Skipped(origin, f"it is larger than the limit of {MAX_MAIL // MIB} MiB")
    data = data.rstrip(b"\n") + b"\n"
    head, _, body = data.partition(b"\n\n")
    if not _HEADER.search(head):
        cause = "it has no mail headers" if data.strip() else "it is empty"
        return Skipped(origin, f"{cause}; save mail as .eml, mbox or Maildir")
    # The id names the mail in intake/, so a new recipe would make old mail look new.
    digest = hashlib.sha256(_BOOKKEEPING.sub(b"", head + b"\n") + b"\n" + body)
    return RawMail(origin, digest.hexdigest()[:20], data, discarded_by_headers(head))


def _origin(path: Path) -> str:
    return name_text(shown(path))
