"""Decodes text by the charset that a mail declares, which is often not quite the one it used."""

import re
from email.errors import MessageError
from email.header import decode_header

import webencodings

from grader.text import decode

_MEANT = {
    "latin-1": "cp1252",
    "gbk": "gb18030",  # browsers read it so, and Python's gbk is narrower
    **dict.fromkeys(("punycode", "idna"), "utf-8"),  # no charsets, and very slow on long text
}
_DISABLED_ON_THE_WEB = ("replacement", "x-user-defined")
_WORD = r"=\?[^?\s]+\?[bq]\?[ ->@-~]*\?="
_WORDS = re.compile(rf"{_WORD}(?:\s*{_WORD})*", re.IGNORECASE | re.ASCII)


def declared_text(data: bytes, charset: str | None) -> str:
    """Decode by a declared charset. Raises ValueError for bytes that are not text."""
    return decode(data, charset and _codec(charset.lower()))


def _codec(label: str) -> str:
    """Python's codec for a charset.

    Mail programs name charsets as browsers do, so `iso-8859-1` is Windows-1252.
    """
    known = webencodings.lookup(label)
    if known and known.name not in _DISABLED_ON_THE_WEB:
        label = known.codec_info.name
    return _MEANT.get(label, label)


def header_text(value: str) -> str:
    """A header's value on one line, with its encoded words spelt out."""
    return re.sub(r"[^\S\u3000]+", " ", _WORDS.sub(_spell, value)).strip()


def _spell(match: re.Match[str]) -> str:
    try:
        return "".join(
            declared_text(part, charset) if isinstance(part, bytes) else part
            for part, charset in decode_header(match[0])
        )
    except ValueError, MessageError:
        return match[0]
