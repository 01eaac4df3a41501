"""Fits text into a terminal's columns, where some characters take two and some none."""

import shutil
import sys

import wcwidth

_NARROWEST, _PIPED, _WIDEST = 40, 80, 120


def page_width() -> int:
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED
    return min(max(columns, _NARROWEST), _WIDEST)


def width(text: str) -> int:
    """Styles take no room."""
    return len(text) if text.isascii() and text.isprintable() else wcwidth.width(text)


def fit(text: str, most: int) -> str:
    """Cut from the middle: names that start alike often differ at the end."""
    if (whole := width(text)) <= most:
        return text
    tail = _clip(text, whole - (most - 3) // 3, whole)
    return _clip(text, 0, most - 3 - width(tail)) + "..." + tail


def wrap(text: str, most: int, lead: str = "", indent: str = "") -> list[str]:
    """Lines of at most so many columns, the first after `lead` and the others after `indent`.

    Unlike `wcwidth.wrap`, it cuts no word that a line could hold, so a path can be copied.
    """
    lines = []
    while text and width(text) > (room := most - width(lead)):
        line = _clip(text, 0, room + 1).rpartition(" ")[0]
        line = line if line.strip() else _clip(text, 0, room) or text[0]
        lines.append(lead + line.rstrip())
        text, lead = text[len(line) :].lstrip(), indent
    return [*lines, lead + text] if text or not lines else lines


def _clip(text: str, start: int, end: int) -> str:
    return wcwidth.clip(text, start, max(end, 0), fillchar="", control_codes="ignore")
