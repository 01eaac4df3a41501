"""Fits text into a terminal's columns, where some characters take two and some none."""

import shutil
import sys

from wcwidth import wcswidth, wcwidth

_NARROWEST, _PIPED, _WIDEST = 40, 80, 120


def page_width() -> int:
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED
    return min(max(columns, _NARROWEST), _WIDEST)


def width(text: str) -> int:
    return len(text) if text.isascii() else max(0, int(wcswidth(text)))


def fit(text: str, most: int) -> str:
    """Cut from the middle: names that start alike often differ at the end."""
    if width(text) <= most:
        return text
    tail = _prefix(text[::-1], (most - 3) // 3)[::-1]
    return _prefix(text, most - 3 - width(tail)) + "..." + tail


def wrap(text: str, first: int, rest: int) -> list[str]:
    """Lines of at most `first` columns and then `rest`, broken at spaces where there are any."""
    lines: list[str] = []
    while width(text) > (most := rest if lines else first):
        line = _prefix(text, most + 1).rpartition(" ")[0]
        line = line if line.strip() else _prefix(text, most) or text[0]
        lines.append(line.rstrip())
        text = text[len(line) :].lstrip()
    return [*lines, text]


def _prefix(text: str, most: int) -> str:
    for index, character in enumerate(text):
        if (most := most - max(0, wcwidth(character))) < 0:
            return text[:index]
    return text
