"""Text on its way in (however it was saved) and on its way out (harmless to display)."""

import codecs
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal

MIB = 1 << 20

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
NOT_TEXT = "it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8"
_NAMED_ESCAPES = {"\t": r"\t", "\n": r"\n", "\r": r"\r"}
_JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of Persian and Indic spelling
_HARMFUL = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029"  # controls, and other ends of a line
    r"\u202a-\u202e\u2066-\u206f\ufff9-\ufffb"  # these reorder, reshape or hide what follows
    r"\ud800-\udfff\ufffe\uffff]"  # not characters, so UTF-8 or XML cannot hold them
)
_MOST_ACCENTS = 30
_RUN_OF_ACCENTS = rf"[\p{{M}}\uff9e\uff9f]{{{_MOST_ACCENTS}}}"  # NFKD makes marks of those two
_LINE_END = re.compile(r"\r\n|[\n\u2028\u2029]")


def decode(data: bytes, charset: str | None = None) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252.

    `charset` is what the sender declared, and is believed if it fits. Raises ValueError, with the
    cause, for bytes that are not text.
    """
    # A mail that an editor saved again is in UTF-8, whatever it still declares. Text in another
    # charset is almost never valid UTF-8 by chance.
    believed = [charset, "utf-8"] if data.isascii() else ["utf-8", charset]
    for encoding in filter(None, ["utf-8"] if data.startswith(_MARKS) else believed):
        with suppress(ValueError, LookupError):
            text = data.decode(encoding)
            text.encode()  # some codecs let half of a surrogate pair through
            return plain_text(text.lstrip("\ufeff"))
    return plain_text(data.decode(other_encoding(data)).lstrip("\ufeff"))


def decode_parts(parts: Iterable[bytes], encoding: str) -> Iterator[str]:
    """Like `decode`, a part at a time. Raises UnicodeError if the encoding does not fit."""
    held = ""
    for number, part in enumerate(codecs.iterdecode(parts, encoding)):
        text = held + part if number else part.lstrip("\ufeff")
        # A line end may go on in the next part.
        cut = len(text) - text.endswith("\r") - text.endswith("\r\r")
        held = text[cut:]
        yield plain_text(text[:cut])
    yield plain_text(held)


def plain_text(text: str) -> str:
    """The text with `\\n` line ends. Raises ValueError if it came from a binary file."""
    if "\0" in text:
        raise ValueError("it is a binary file, not text; save it as plain text")
    return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text


def other_encoding(data: bytes) -> str:
    """The encoding of bytes that are not plain UTF-8. Raises ValueError if they are no text.

    The detector ranks by how much a text looks like prose, which a row of signs does not. So it
    may refuse nothing for its looks, and has only one choice that needs no byte-order mark.
    """
    from charset_normalizer import from_bytes  # slow to import

    even, odd = data[0:4096:2], data[1:4096:2]
    unmarked = "utf_8" if data.startswith(_MARKS) else "cp1252"  # a damaged file must fail
    if odd.count(0) > len(odd) / 2 > even.count(0) * 4:  # in Latin text, every other byte is zero
        unmarked = "utf_16_le"
    elif even.count(0) > len(even) / 2 > odd.count(0) * 4:
        unmarked = "utf_16_be"
    found = from_bytes(data, cp_isolation=["utf_16", "utf_32", unmarked], threshold=math.inf).best()
    if found is None:
        raise ValueError(NOT_TEXT)
    return found.encoding


def normalized(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """A stranger's text in a normal form, in linear time.

    Sorting a run of accents takes quadratic time and holds Python's lock. So a run is broken after
    30, as in Unicode's stream-safe format. No language has so many.
    """
    if len(text) > _MOST_ACCENTS and not text.isascii():
        import regex

        text = regex.sub(_RUN_OF_ACCENTS, "\\g<0>\N{COMBINING GRAPHEME JOINER}", text)
    return unicodedata.normalize(form, text)


def printable(text: str) -> str:
    """One line, with control characters, invisible ones and undecodable bytes spelt out.

    It is for a program's input and output, where something invisible may be the mistake.
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _JOINERS else _escape(c) for c in text)


def printable_lines(text: str) -> str:
    """Like `printable`, for text whose line breaks and indentation matter."""
    return "\n".join(printable(line) for line in text.expandtabs(4).split("\n"))


def as_written(text: str) -> str:
    """One line of a person's text, such as a name, with only what could do harm spelt out.

    Unusual spaces, direction marks and characters newer than this Python all stay.
    """
    return _HARMFUL.sub(lambda match: _escape(match[0]), text)


def as_written_lines(text: str) -> str:
    """Like `as_written`, for text that may have several lines."""
    return "\n".join(as_written(line) for line in _LINE_END.split(text.expandtabs(4)))


def _escape(character: str) -> str:
    code = ord(character)
    if 0xDC80 <= code <= 0xDCFF:  # how Python keeps a byte that was not UTF-8
        return f"\\x{code - 0xDC00:02x}"
    if code < 0x80:
        return _NAMED_ESCAPES.get(character, f"\\x{code:02x}")
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def cut_with_a_mark(text: str, most: int) -> str:
    """Its start, and a line that says how much is left out."""
    if (rest := len(text) - most) <= 0:
        return text
    return f"{text[:most]}\n(cut here, before {plural(rest, 'more character')})"


def plural(count: float, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun[:-1] + 'ies' if noun.endswith('y') else noun + 's'}"
