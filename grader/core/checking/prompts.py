"""Finds the text in a program's output that may be a prompt, by the strings in its source."""

import re
from itertools import islice

_LONGEST = 200
# A search holds Python's lock, and an entry chooses both the pattern and the text.
_MOST, _MOST_TRIED, _MOST_STRINGS, _LONGEST_OUTPUT = 20, 100, 2000, 1 << 16
_STRING = re.compile(rf"\"([^\"\n]{{1,{_LONGEST}}})\"|'([^'\n]{{1,{_LONGEST}}})'")
_ASKS = re.compile(r"(?:input|question|prompt|read-host|read -\w*p)\W{0,3}f?$", re.IGNORECASE)
_LOOKS_LIKE_ONE = re.compile(
    r"[:=?>：？»]\s*$|\b(?:enter|press|type|input|please)\b.*\w", re.IGNORECASE
)
_ESCAPED_ENDS = re.compile(r"^(?:[\\`][rn])+|(?:[\\`][rn])+$")
_PLACEHOLDER = re.compile(r"\$?\{[^{}]*\}|\$\w+|%[ds]")
_LABEL = re.compile(r"[^{$%]*[:=] *(?=[{$%])")  # at the start of a string that holds the answer too


def prompt_pattern(source: str, output: str, expected: str) -> re.Pattern[str] | None:
    """Matches each prompt that the output holds and the answer does not, with its line end."""
    if len(output) > _LONGEST_OUTPUT:
        return None
    patterns: set[str] = set()
    tried: set[str] = set()
    for string in islice(_STRING.finditer(source), _MOST_STRINGS):
        text = _ESCAPED_ENDS.sub("", string[1] or string[2])
        if label := _LABEL.match(text):
            text = label[0]
        asks = _ASKS.search(source[max(0, string.start() - 16) : string.start()])
        fixed = _PLACEHOLDER.split(text, maxsplit=2)
        if (asks or _LOOKS_LIKE_ONE.search(text)) and "".join(fixed).strip():
            # A prompt may count its turns, as in "Number 2: ".
            pattern = r"\d{1,9}+".join(map(re.escape, [*fixed[:-1], fixed[-1].rstrip()]))
            is_new = pattern not in tried
            if is_new and re.search(pattern, output) and not re.search(pattern, expected):
                patterns.add(pattern)
            tried.add(pattern)
        if len(patterns) == _MOST or len(tried) == _MOST_TRIED:
            break
    longest_first = sorted(patterns, key=lambda pattern: (-len(pattern), pattern))
    return re.compile(rf"(?:{'|'.join(longest_first)}) *\n?") if patterns else None
