"""Mends for where Windows converts between text and numbers, and Wine does not."""

import re
from collections.abc import Iterator

from grader.languages.vbscript.patterns import (
    BRACKETS,
    GAP,
    NUMBER,
    SUM,
    Edit,
    declared,
    find,
    wrapped,
)

_CONST = re.compile(r"\bconst\b(?:_[ \t]*\n|[^:\n])*+", re.IGNORECASE)
_NUMERIC_CALL = rf"(?:cint|clng|cdbl|len|ubound|asc){GAP}{BRACKETS}"


def comparisons(source: str, code: str) -> Iterator[Edit]:
    """A side of fixed type decides the type of a comparison, so that "7" < 10 and 7 = "7"."""
    constants = find(r'\b(\w++)\s*+=\s*+("?)', " ".join(_CONST.findall(code)))
    numbers = "|".join([NUMBER, _NUMERIC_CALL, *(c[1] + r"\b" for c in constants if not c[2])])
    texts = "|".join(['"++', f"cstr{GAP}{BRACKETS}", *(c[1] for c in constants if c[2])])
    numeric = re.compile(rf"(?:[-+*/\\^()\s]|{numbers})++", re.IGNORECASE)
    textual = re.compile(texts, re.IGNORECASE)
    pattern = rf"""(?x) (?:\b(?:if|elseif|while|until|case|and|or|xor|not)\b|[(,=]) {GAP}
        (?=(?P<left>{SUM}) {GAP} (?:<>|[<>]=?|=[<>]?) {GAP} (?P<right>{SUM}))"""
    for match in find(pattern, _CONST.sub(lambda listed: " " * len(listed[0]), code)):
        for fixed, other in (("left", "right"), ("right", "left")):
            if numeric.fullmatch(match[other]):
                continue
            if numeric.fullmatch(match[fixed]):
                yield from wrapped(match, other, "AsNumber")
            elif textual.fullmatch(match[fixed]) and not textual.fullmatch(match[other]):
                yield from wrapped(match, other, "AsText")


def cases(source: str, code: str) -> Iterator[Edit]:
    """So it does in Select Case, where each whole number gets its twin of the other type."""
    item = r'(?:\d++|"++)'
    pattern = rf"(?:^|:)[ \t]*+case{GAP}(?P<list>{item}(?:{GAP},{GAP}{item})*+)"
    for match in find(pattern + r"(?=[ \t]*(:|$)|[ \t]+(?!mod\b)[a-z])", code):
        end = match.end("list")
        for each in source[match.start("list") : end].split(","):
            if number := re.fullmatch(r'("?)(0|[1-9]\d{0,8})\1', each.strip(" \t\n_")):
                yield end, end, f", {number[2]}" if number[1] else f', "{number[2]}"'


def bounds(source: str, code: str) -> Iterator[Edit]:
    """A loop up to "3" would never end."""
    pattern = rf"""(?x) \bfor\b {GAP} \w++ {GAP} = {GAP} (?P<first>{SUM})
        {GAP} to\b {GAP} (?P<last>{SUM}) (?:{GAP} step\b {GAP} (?P<step>{SUM}))?"""
    for match in find(pattern, code):
        for part in ("first", "last", "step"):
            if match[part] and not match[part].isdecimal():
                yield from wrapped(match, part, "AsNumber")


def arguments(source: str, code: str) -> Iterator[Edit]:
    own = declared(code)
    for name, conversion in (("mid", '"" & '), ("abs", "0 + ")):
        if name not in own:
            for match in find(rf"(?<![.\w]){name}[ \t]*\(", code):
                yield match.end(), match.end(), conversion
