"""Reads the names in a zip that does not say how they are encoded.

Windows Explorer writes names in the code page of its user's country, and does not record which.
A file's name matters only if the program spells it out, so the program shows which one it was.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from zipfile import ZipInfo

from grader.text import decode

USUAL_CODE_PAGE = "cp437"

_CODE_PAGES = (
    USUAL_CODE_PAGE,
    *("cp850", "cp852", "cp857", "cp775", "cp866", "cp737", "cp862", "cp720", "cp874", "cp1258"),
    *("cp932", "cp936", "cp949", "cp950"),
)
_NAME_IS_UTF8 = 0x800
_WORD = re.compile(r"\w+")


def member_name(member: ZipInfo, code_page: str) -> str:
    """A member's name, read by the code page unless it is in UTF-8."""
    if member.flag_bits & _NAME_IS_UTF8:
        return member.orig_filename  # `filename` stops at a zero byte
    stored = member.orig_filename.encode(USUAL_CODE_PAGE)
    for encoding in ("utf-8", code_page):  # macOS and Linux write UTF-8 without saying so
        with suppress(UnicodeError):
            return stored.decode(encoding)
    return member.orig_filename


def likeliest_code_page(members: Iterable[ZipInfo], contents: Iterable[bytes]) -> str:
    """The code page that turns the most of the names into words that the files themselves use."""
    in_doubt = [member for member in members if _needs_code_page(member)]
    if not in_doubt:
        return USUAL_CODE_PAGE
    used: set[str] = set()
    for data in contents:
        with suppress(ValueError):
            used |= _words_beyond_ascii(decode(data))

    def letters_in_use(code_page: str) -> int:
        names = " ".join(member_name(member, code_page) for member in in_doubt)
        return sum(map(len, _words_beyond_ascii(names) & used))

    return max(_CODE_PAGES, key=letters_in_use) if used else USUAL_CODE_PAGE


def _needs_code_page(member: ZipInfo) -> bool:
    return member_name(member, "utf-8") != member_name(member, "latin-1")


def _words_beyond_ascii(text: str) -> set[str]:
    return {word[0] for word in _WORD.finditer(text) if not word[0].isascii()}
