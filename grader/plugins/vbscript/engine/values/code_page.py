"""Windows-1252, as Windows has it: every byte is a character, even the five that are unassigned."""

import codecs

from .subtypes import string_of

CHARACTERS = "".join(bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(256))
_CODES = codecs.charmap_build(CHARACTERS)


def encode(text: str, errors: str = "replace") -> bytes:
    return codecs.charmap_encode(text, errors, _CODES)[0]


def decode(data: bytes) -> str:
    return codecs.charmap_decode(data, "strict", CHARACTERS)[0]


def decode_file(data: bytes) -> str:
    """A file's text: UTF-16 if it starts with that mark, and otherwise Windows-1252."""
    return string_of(data[2:]) if data.startswith(codecs.BOM_UTF16_LE) else decode(data)
