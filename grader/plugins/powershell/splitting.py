"""Makes `.Split(' ,')` split at either character, as it does in Windows PowerShell.

PowerShell 7 splits only at the whole string, and scripts are written for both. So a separator is
judged by its looks, and where those leave a doubt, by the text that it splits.
"""

import re
from collections.abc import Iterator

from grader.plugins.powershell.text import script

# .NET reads these two as well. A set has no reason to hold a character twice.
_SURELY_WHOLE = r"(?s)(.).*\1|[-=]>|<-|[<>!:]="
_SURELY_A_SET = r"(?s)\A(?!.*(.).*\1|\r\n\Z|\S \Z)[\s,;:.!?/\\|_+*-]{2,}\Z"
# Both take quadratic time, so a longer separator is left to our method, which runs in the sandbox.
_LONGEST_JUDGED = 80

_METHOD = "SplitAsMeant"
_CALL = re.compile(r"\.split\(\s*", re.IGNORECASE)
_MARK_IN_STRING = re.compile(r"`.|\$\(|\)|(?P<opening>(?P<call>\.split)?\()", re.IGNORECASE)
_LITERAL = re.compile(r"""(?:'(?P<plain>[^']*)'|"(?P<escaped>(?:`.|[^"`$])*)")(?=\s*[,)])""")
_NO_STRING = re.compile(r"\)|@\(|\[(?:char|string\[)|[^,()]*\.ToCharArray\(\)", re.IGNORECASE)
# Beside characters, PowerShell would take 'RemoveEmptyEntries' for a count.
_TYPED_REST = re.compile(r"\s*(\)|,\s*(\[|\d+\s*\)))")
_ESCAPES = {"t": "\t", "r": "\r", "n": "\n", "0": "\0", "f": "\f", "v": "\v"}


def with_splits_mended(source: str, code: str) -> str:
    """The source, with each `.Split` that needs it rewritten. Every line keeps its number.

    `code` is the source with its comments and strings masked.
    """
    within_strings = set(_calls_within_strings(source, code))

    def mended(call: re.Match[str]) -> str:
        is_code = code[call.start()] == "." or call.start() in within_strings
        if not is_code or _NO_STRING.match(source, call.end()):
            return call[0]
        # Our method is as slow as a function, so it is kept for the calls that need it.
        literal = _LITERAL.match(source, call.end())
        if literal and len(literal[0]) <= _LONGEST_JUDGED:
            separator = _value(literal)
            if len(separator) < 2 or re.search(_SURELY_WHOLE, separator):
                return call[0]
            if re.search(_SURELY_A_SET, separator) and _TYPED_REST.match(source, literal.end()):
                return f"{call[0]}[char[]]"
        return f".{_METHOD}{call[0][len('.split') :]}"

    return _CALL.sub(mended, source)


def host_lines(mended_source: str) -> list[str]:
    """What the host must run before such a source."""
    if _METHOD not in mended_source:
        return []
    patterns = {"surely_a_set": _SURELY_A_SET, "surely_whole": _SURELY_WHOLE}
    return [script("split.ps1", method=_METHOD, **patterns)]


def _calls_within_strings(source: str, code: str) -> Iterator[int]:
    """Where `.Split(` stands in a `$(...)` of a string that expands. Such a call is code too."""
    for string in re.finditer('"+', code):
        if not source.startswith(('"', '@"'), string.start()):
            continue
        depth = 0
        for mark in _MARK_IN_STRING.finditer(source, *string.span()):
            if depth and mark["call"]:
                yield mark.start()
            if mark[0] == "$(" or (depth and mark["opening"]):
                depth += 1
            elif depth and mark[0] == ")":
                depth -= 1


def _value(literal: re.Match[str]) -> str:
    if literal["plain"] is not None:
        return literal["plain"]
    return re.sub("`(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), literal["escaped"])
