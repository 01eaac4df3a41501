"""Takes a mail apart into headers, text and attachments, within limits."""

import re
from collections.abc import Iterator, Mapping, Sequence
from email import errors, message_from_bytes
from email.message import Message
from itertools import count
from pathlib import PureWindowsPath
from typing import Any

from msgspec import Struct

from grader.files.reading import MAX_SOURCE
from grader.model import MIB
from grader.plugins.mail.message.charsets import declared_text, header_text
from grader.plugins.mail.message.flowed import unflow
from grader.plugins.mail.message.markup import html_text
from grader.text import decode

MAX_PARTS = 100
MAX_NESTING = 10
MAX_HEADER = 4096
MAX_TEXT = 4 * MAX_SOURCE  # room for the markup around a source

_NEEDED = ("from", "subject", "date", "received", "auto-submitted", "content-")
_OF_LISTS = ("list-", "mailing-list", "x-beenthere", "x-original-", "x-mailfrom")
_OF_CHECKS = ("authentication-results", "x-original-authentication-results", "received-spf")
_HELPFUL = ("to", "cc", "reply-to", *_OF_LISTS, *_OF_CHECKS)
_REPEATABLE = ("received", *_OF_CHECKS, "x-original-from", "x-original-sender", "x-mailfrom")
_MOST_STAMPS = 20
_CUT_SHORT = (errors.CloseBoundaryNotFoundDefect, errors.InvalidBase64LengthDefect)


class Attachment(Struct, frozen=True):
    name: str
    data: bytes
    charset: str | None

    @property
    def stem(self) -> str:
        return self._path().stem

    @property
    def suffix(self) -> str:
        return self._path().suffix

    def _path(self) -> PureWindowsPath:
        """People add .txt to a script's name to get it past mail filters."""
        return PureWindowsPath(self.name.lower().removesuffix(".txt"))


class Mail(Struct, frozen=True):
    """A mail taken apart.

    `headers` holds the topmost of each name, in lower case. `repeated` holds all of those that
    each server on its way may add, such as Received, and `checks` their reports on the sender, from
    the top down.

    `plain` and `rich` are the body by its plain text and by its HTML. They may be the same.
    """

    headers: Mapping[str, str]
    repeated: Mapping[str, Sequence[str]]
    checks: tuple[tuple[str, str], ...]
    plain: str
    rich: str
    attachments: tuple[Attachment, ...]
    damaged: bool


class _Refusal(ValueError):
    """A reason of our own, as against what the email package raises on a damaged header."""


class _Part(Message):
    """Stops the parser at a limit, before it has spent time on the rest."""

    depth = 0
    numbers: Iterator[int] | None = None

    def attach(self, payload: Any) -> None:
        payload.numbers = self.numbers = self.numbers or count(1)
        payload.depth = self.depth + 1
        if next(self.numbers) > MAX_PARTS:
            raise _Refusal(f"it has more than the limit of {MAX_PARTS} MIME parts")
        if payload.depth > MAX_NESTING:
            raise _Refusal(f"its MIME parts nest deeper than the limit of {MAX_NESTING}")
        super().attach(payload)

    def set_payload(self, payload: Any, charset: Any = None) -> None:
        # RFC 2045 lets a server pad a soft line break, which the email package then fails to see.
        if self.get("content-transfer-encoding", "").lower() == "quoted-printable":
            payload = re.sub(r"=[ \t]+\n", "=\n", payload)
        super().set_payload(payload, charset)

    def set_raw(self, name: str, value: str) -> None:
        name = name.lower()
        repeated = name in self
        if len(self) > MAX_PARTS or not name.startswith((*_NEEDED, *_HELPFUL)):
            return
        if len(value) > MAX_HEADER and name.startswith(_NEEDED) and not repeated:
            raise _Refusal(f"a header is longer than the limit of {MAX_HEADER:,} characters")
        if not repeated or (name in _REPEATABLE and len(self.get_all(name, ())) < _MOST_STAMPS):
            super().set_raw(name, _unfolded(value[:MAX_HEADER]))


def _unfolded(value: str) -> str:
    text = value if value.isascii() else decode(value.encode("ascii", "surrogateescape"))
    return text.replace("\n", "").strip()


def parse_mail(data: bytes) -> Mail:
    """Take a mail apart. Raises ValueError with the reason why it cannot be read."""
    try:
        message = message_from_bytes(data, _Part)
        attachments = tuple(_attachments(message))
        plain, rich = _text(message, "text/plain"), _text(message, "text/html")
    except _Refusal:
        raise
    except (ValueError, TypeError, LookupError, errors.MessageError) as error:
        raise ValueError("its headers are damaged") from error
    if not message.keys():
        raise ValueError("it does not start with mail headers; take off what stands above them")
    damaged = any(isinstance(each, _CUT_SHORT) for part in message.walk() for each in part.defects)
    repeated = {name: message.get_all(name, []) for name in _REPEATABLE}
    checks = tuple((name, value) for name, value in message.items() if name in _OF_CHECKS)
    return Mail(
        dict(reversed(message.items())), repeated, checks, plain, rich, attachments, damaged
    )


def _attachments(message: Message) -> Iterator[Attachment]:
    for part in message.walk():
        if not part.is_multipart() and _is_attached(part):
            name = header_text(part.get_filename() or "") or "a nameless file"
            yield Attachment(name, _content(part), part.get_content_charset())


def _is_attached(part: Message) -> bool:
    return bool(part.get_filename()) or part.get_content_disposition() == "attachment"


def _text(part: Message, preferred: str) -> str:
    """The text of all its parts, by the `preferred` type wherever there is a choice."""
    kind = part.get_content_type()
    if part.is_multipart():
        children = [each for each in part.get_payload() if isinstance(each, Message)]
        if kind != "multipart/alternative":
            return "\n".join(filter(None, (_text(each, preferred) for each in children)))
        children.sort(key=lambda each: not _holds(each, preferred))
        return next(filter(str.strip, (_text(each, preferred) for each in children)), "")
    if part.get_content_maintype() == "multipart":
        raise _Refusal("its MIME parts are damaged: their boundary is missing")
    if _is_attached(part) or kind not in ("text/plain", "text/html"):
        return ""
    data = _content(part)
    if len(data) > MAX_TEXT:
        raise _Refusal(f"its text is larger than the limit of {MAX_TEXT // MIB} MiB")
    try:
        text = declared_text(data, part.get_content_charset())
        if kind == "text/html":
            return html_text(text)
    except ValueError as error:
        raise _Refusal(f"its body cannot be read: {error}") from error
    if str(part.get_param("format")).lower() == "flowed":
        return unflow(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _holds(part: Message, kind: str) -> bool:
    return any(each.get_content_type() == kind for each in part.walk())


def _content(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""
