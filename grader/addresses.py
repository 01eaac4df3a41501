"""Keeps mail addresses out of what is shown."""

import re

from grader.text import as_written

# What follows the @ in the name of an attempt's file, such as event@20261225T120500Z.py.
_TIME = r"\d{8}T\d{4}"
# A domain has a dot and then letters, which spares S@mple, A@B.T and left-pad@1.3.0.
_HOST = r"(?:[\w-]++\.)+[^\W\d_]{2}[\w-]*+(?:\.[\w-]++)*+"
_DOMAIN = rf"(?!{_TIME})(?:{_HOST}|\d++(?:\.\d++){{3}}|\[[\w.:]+\])"
_IN_A_NAME = r"[^\s<>()\[\]/,;:@]"
_ADDRESS = re.compile(rf"({_IN_A_NAME}{{1,64}})(?:@|%40){_DOMAIN}")

_QUOTED_WORD = re.compile(r"[^\s'\"]+")
_AT = re.compile(rf"(?:@|%40)(?!{_TIME})")
_DOTTED = re.compile(r"\w++(?:[.+-]\w++)*+")
_MORE_CELLS = re.compile(r"\.*[#@]|\.{4}|\.\.(?!\.)")
_CUT = "..."
_LONGEST_PART = 64


def hide_addresses(text: str, sender: str = "") -> str:
    """Replace each address with `[address]`.

    `sender` is hidden even if it has an unusual form, such as root@localhost.
    """
    if "@" not in text and "%40" not in text:
        return text
    text = _ADDRESS.sub(lambda match: "[address]" if _letters(match[1]) else match[0], text)
    return re.sub(re.escape(sender), "[address]", text, flags=re.IGNORECASE) if sender else text


def hide_parts_of_addresses(message: str) -> str:
    """As `hide_addresses`, for a message that quotes an output and may have cut an address."""
    return _QUOTED_WORD.sub(lambda word: "[address]" if _has_part(word[0]) else word[0], message)


def in_public(text: str) -> str:
    """Somebody's text as any audience may see it."""
    return as_written(hide_addresses(text))


def _has_part(word: str) -> bool:
    return hide_addresses(word) != word or any(
        _is_part(word[max(0, start - _LONGEST_PART) : start], word[end : end + _LONGEST_PART])
        for start, end in map(re.Match.span, _AT.finditer(word))
    )


def _is_part(before: str, after: str) -> bool:
    """Whether what is around an @ reads as a name and a host, and not as a maze or as code."""
    name, host = _start(before[::-1])[::-1], _start(after)
    opening, ending = before.removesuffix(name), after.removeprefix(host)
    if host:
        ending = ending.replace("." + _CUT, _CUT, 1)  # it may be cut just after its dot
    if opening.endswith(("$", "@")) or _MORE_CELLS.match(ending):
        return False
    is_cut = opening == _CUT or ending.startswith(_CUT)
    if _is_word(name) or (is_cut and len(set(_letters(name))) > 1):
        return True
    return _is_word(host) and (is_cut or "." in host)


def _start(text: str) -> str:
    return match[0] if (match := _DOTTED.match(text)) else ""


def _is_word(text: str) -> bool:
    """A number is none, and nor is a row of cells such as xxx or a.b.c."""
    runs = re.findall(r"[^\W_]{3,}", text)
    return any(len(set(run)) > 1 and not run.isdigit() for run in runs)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
