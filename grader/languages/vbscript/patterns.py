"""Patterns for VBScript whose comments are blanked and whose strings are runs of quotes."""

import re

NOISE = r"""(?P<comment> '[^\n]* | \b(?i:rem)\b[^\n]* ) | (?P<string> "[^"\n]*"? )"""

Edit = tuple[int, int, str]  # the text to put between a start and an end

GAP = r"(?:[ \t]|_[ \t]*\n)*+"
BRACKETS = r"\((?:[^()]|\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\))*+\))*+\)"
START = r"(?:^|:|\bthen\b|\belse\b)[ \t]*+"
STATEMENT = r"(?:_[ \t]*\n|(?!\belse\b|\bend\s+if\b)[^:\n])*+"
NAME = (
    r"\b(?!(?:and|or|not|xor|eqv|imp|is|mod|to|step|in|if|then|else|elseif|end|while|until|case"
    r"|call|new|redim|preserve)\b)[a-z]\w*+"
)
PROCEDURE = r"(?<!exit )\b(function|sub|property)\b(?s:.*?)(?:\bend[ \t]+\1\b|\Z)"
NUMBER = r"(?:\d++(?:\.\d*+)?|\.\d++)(?:e[-+]?\d++)?|&h[\da-f]++&?"

_TERM = rf'(?:[-+]{GAP})*+(?:{NUMBER}|"++|(?:\.?{NAME}|{BRACKETS})(?:\.\w++|{GAP}{BRACKETS})*+)'
SUM = rf"{_TERM}(?:{GAP}(?:[-+*/\\^&]|\bmod\b){GAP}{_TERM})*+"  # all that binds before a comparison


def find(pattern: str, code: str) -> list[re.Match[str]]:
    return list(re.finditer(pattern, code, re.IGNORECASE | re.MULTILINE))


def declared(code: str) -> set[str]:
    """Every word in a declaration, in lower case."""
    pattern = (
        r"(?<!end )(?<!exit )\b(?:dim|public|private|const|function|sub)\b(?:_[ \t]*\n|[^\n:])*+"
    )
    return {word for line in find(pattern, code) for word in re.findall(r"\w+", line[0].lower())}


def wrapped(match: re.Match[str], group: str, call: str) -> list[Edit]:
    start, end = match.span(group)
    return [(start, start, f" WScript.{call}("), (end, end, ")")]
