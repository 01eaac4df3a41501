"""Tells a script that counts on Windows' line ends from one that does not."""

import re

_CRLF = r"""(?:["']\(?(?:`r`n|\\r\\n)[^"'\n]{0,20}["']|\[char\]\s*13\s*\+\s*\[char\]\s*10)"""
_LF = r"""(?:["']\(?(?:`n|\\n)|\[char\]\s*10|\[(?:system\.)?environment\]::newline)"""
# What stands before a separator: an operator, a parameter, or a method with its first argument.
_CUTS_AT = r"""(?:-[ci]?(?:split|replace)|-delimiter|\.(?:split|replace|indexof)\(
    |::(?:split|replace)\([^,\n]{1,80},) \s* (?:\[string\[\]\]\s*)? (?:@?\(\s*)*"""
_ASSIGNS = r"\$(\w+)\s*=\s*(?:\[string\[\]\]\s*)?(?:@?\()?"
_AS_CHARACTERS = r"(?!\.tochararray)"


def counts_on_crlf(source: str) -> bool:
    """Whether it cuts text at CRLF, and never at a line feed alone."""
    return _cuts_at(_CRLF, source) and not _cuts_at(_LF, source)


def _cuts_at(separator: str, source: str) -> bool:
    """Whether it cuts text at the separator, or at a variable to which it assigns that."""
    flags = re.IGNORECASE | re.VERBOSE
    if re.search(f"{_CUTS_AT}{separator}{_AS_CHARACTERS}", source, flags):
        return True
    holding = re.findall(f"{_ASSIGNS}{separator}", source, flags)
    used = re.findall(rf"{_CUTS_AT}\$(\w++){_AS_CHARACTERS}", source, flags)
    return not set(map(str.lower, holding)).isdisjoint(map(str.lower, used))
