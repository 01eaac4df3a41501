"""Finds the lines of a program in which anything may stand, such as a here-document's."""

import re
from collections.abc import Sequence

_OPENER = re.compile(r"\"\"\"|'''|@[\"']$|/\*|<#|<<[-~]?\s?[\"']?(\w+)|^__(?:DATA|END)__$|^=[a-z]")
_CLOSERS = {'@"': '"@', "@'": "'@", "/*": "*/", "<#": "#>", "{-": "-}", "[[": "]]"}
# In these, the usual openers are operators: Haskell has `=<<`, and Lua `1 << n`.
_OWN_OPENERS = {"haskell": re.compile(r"{-()"), "lua": re.compile(r"\[\[()")}


def literal_lines(lines: Sequence[str], language: str) -> set[int]:
    """The lines of long strings, here-documents and comments, with those that open them."""
    openers = _OWN_OPENERS.get(language, _OPENER)
    end_of_docs = "=end" if language == "ruby" else "=cut"
    after_marker = ";,) " if language == "php" else ""  # its statement goes on in that line
    alone = {line.strip().rstrip(after_marker): index for index, line in enumerate(lines)}
    inside: set[int] = set()
    closer, start, resume = "", 0, 0
    for index, line in enumerate(lines):
        if index < resume:
            continue
        if closer:
            if closer in line:
                inside.update(range(start, index + 1))
                closer = ""
        elif opener := openers.search(line.rstrip()):
            if opener[0].startswith("__"):
                if any("DATA" in above for above in lines[:index]):
                    return inside | set(range(index, len(lines)))
                return inside | set(range(index, max(index, alone.get("=cut", 0)) + 1))
            if opener[1] or opener[0].startswith("="):
                resume = alone.get(opener[1] or end_of_docs, -1) + 1
                inside.update(range(index, resume))
            elif (wanted := _CLOSERS.get(opener[0], opener[0])) not in line[opener.end() :]:
                closer, start = wanted, index
    return inside
