"""Rewrites valid VBScript that Wine refuses or gets wrong. Every line keeps its number.

Each mend reads the source with its comments and strings masked, and yields (start, end, text)
edits. The `WScript` methods that they call are in `host.vbs`.
"""

import re
from collections.abc import Iterator

from grader.languages.base import Unavailable
from grader.languages.binding import mask

NOISE = r"""(?P<comment> '[^\n]* | \b(?i:rem)\b[^\n]* ) | (?P<string> "[^"\n]*"? )"""

Edit = tuple[int, int, str]

_GAP = r"(?:[ \t]|_[ \t]*\n)*+"
_BRACKETS = r"\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\))*+\)"
_STATEMENT = r"(?:_[ \t]*\n|(?!\belse\b|\bend\s+if\b)[^:\n])*+"
_START = r"(?:^|:|\bthen\b|\belse\b)[ \t]*+"
_OPERAND = rf"[a-z]\w*+(?:\.\w++|[ \t]*+{_BRACKETS})*+"
_SUPPLIED = "join|filter|split|round|ascw|chrw"


def mend(source: str) -> str:
    _refuse_member_lists(mask(source, NOISE))
    for step in (_comparisons, _cases, _indexed_calls, _functions, _echoes, _redims, _statements):
        parts, done = [], 0
        for start, end, text in sorted(step(source, mask(source, NOISE))):
            parts += [source[done:start], text]
            done = end
        source = "".join(parts) + source[done:]
    return source


def _find(pattern: str, code: str) -> list[re.Match[str]]:
    return list(re.finditer(pattern, code, re.IGNORECASE | re.MULTILINE))


def _declared(name: str, code: str) -> bool:
    declaration = r"\b(dim|public|private|const|function|sub)\b(?:_[ \t]*\n|[^\n:]){0,500}?"
    return bool(re.search(rf"{declaration}\b{name}\b", code, re.IGNORECASE))


def _refuse_member_lists(code: str) -> None:
    members = re.sub(r"(?ism)\b(function|sub|property)\b.*?\bend[ \t]+\1\b", "", code)
    for body in _find(r"^[ \t]*class\b(?s:.*?)^[ \t]*end[ \t]+class\b", members):
        if _find(r"^[ \t]*(dim[ \t]+\w+[ \t]*,|(public|private)[ \t]+\w+[ \t]*[,(])", body[0]):
            raise Unavailable("Wine cannot read a class's members in a list, or as an array")


def _comparisons(source: str, code: str) -> Iterator[Edit]:
    """On Windows a literal decides the type of a comparison, so that "7" < 10 and 7 = "7"."""
    pattern = rf"""(?x) \b(?:if|elseif|while|until|and|or|not)\b (?:{_GAP}(?:\(|not\b))*+ {_GAP}
        (?P<left>{_OPERAND}) {_GAP} (?:<>|[<>]=?|=) {_GAP} (?:(?P<text>"++)|-?\d++)
        (?={_GAP}(?:then\b|and\b|or\b|[):]|$))"""
    for match in _find(pattern, code):
        start, end = match.span("left")
        yield start, start, " WScript.AsText(" if match["text"] else " WScript.AsNumber("
        yield end, end, ")"


def _cases(source: str, code: str) -> Iterator[Edit]:
    """So it does in Select Case, where each whole number gets its twin of the other type."""
    for match in _find(r'(?:^|:)[ \t]*+case[ \t]++(?P<list>[\d", \t]*[\d"])(?=[ \t]*(:|$))', code):
        end = match.end("list")
        for item in source[match.start("list") : end].split(","):
            if number := re.fullmatch(r'("?)(0|[1-9]\d{0,8})\1', item.strip()):
                yield end, end, f", {number[2]}" if number[1] else f', "{number[2]}"'


def _indexed_calls(source: str, code: str) -> Iterator[Edit]:
    """Wine silently gives nothing for `Split(text)(1)`."""
    own = [match[1] for match in _find(r"\bfunction[ \t]+(\w+)", code)]
    names = "|".join(["split", "filter", "array", *own])
    for match in _find(rf"(?<![.\w])(?:{names})[ \t]*{_BRACKETS}(?=\()", code):
        yield match.start(), match.start(), "WScript.ItemOf("
        yield match.end(), match.end() + 1, ", "


def _functions(source: str, code: str) -> Iterator[Edit]:
    """No VBScript function has optional arguments, so the host's take theirs as one array."""
    for match in _find(rf"(?<![.\w])(?P<name>{_SUPPLIED})[ \t]*(?=(?P<list>{_BRACKETS}))", code):
        if not _declared(match["name"], code):
            yield match.start(), match.end(), f"WScript.Do{match['name']}(Array"
            yield match.end("list"), match.end("list"), ")"


def _echoes(source: str, code: str) -> Iterator[Edit]:
    pattern = rf"(?P<call>\bcall[ \t]++)?\b(?:wscript|wsh)\.(?P<verb>echo|quit)\b({_STATEMENT})"
    for match in _find(pattern, code):
        start = match.start(3)
        end = start + len(match[3].rstrip())
        arguments = source[start:end]
        if match["call"] or re.fullmatch(r"\s*\(\s*\)", arguments):
            arguments = arguments.strip().removeprefix("(").removesuffix(")")
        yield match.start(), end, f"WScript.Do{match['verb']} Array({arguments})"


def _redims(source: str, code: str) -> Iterator[Edit]:
    """Wine takes one array a ReDim, and only one that was declared, or filled to preserve."""
    declared: set[tuple[int, str]] = set()
    procedures = _find(r"(?<!exit )\b(function|sub|property)\b(?s:.*?)\bend[ \t]+\1\b", code)
    for match in _find(
        rf"{_START}(?P<redim>redim\b(?:[ \t]+preserve\b)?)(?P<list>{_STATEMENT})", code
    ):
        scope = next((p.start() for p in procedures if p.start() < match.start() < p.end()), -1)
        offset = match.start("list")
        for array in _find(rf"(?P<comma>,?){_GAP}(?P<name>\w+){_GAP}{_BRACKETS}", match["list"]):
            name = array["name"].lower()
            before = f"WScript.MakeArray {name} : " if "preserve" in match["redim"].lower() else ""
            if {(scope, name), (-1, name)}.isdisjoint(declared) and not _declared(name, code):
                declared.add((scope, name))
                before = f"Dim {name} : {before}"
            if array["comma"]:
                comma = offset + array.start()
                yield comma, comma + 1, f" : {before}{match['redim']} "
            else:
                yield match.start("redim"), match.start("redim"), before


def _statements(source: str, code: str) -> Iterator[Edit]:
    for match in _find(r"^[ \t]*elseif\b(?:_[ \t]*\n|[^\n])*?\bthen\b(?=[ \t]*[a-z])", code):
        yield match.end(), match.end(), "\r"  # it ends a line, and Wine does not count it as one
    for match in _find(r"\.writeline\b(?P<none>[ \t]*(\([ \t]*\))?)(?=[ \t]*(:|$|else\b))", code):
        yield *match.span("none"), ' "" '
    for match in _find(r'(\w+(\("+\))?)\.getstandardstream\b', code):
        yield *match.span(), "WScript.StandardStream"
    # `Dim a()` makes an array that Wine crashes on; a plain variable takes a ReDim as well.
    for match in _find(rf"{_START}dim\b{_STATEMENT}", code):
        for empty in re.finditer(r"\([ \t]*\)", match[0]):
            yield match.start() + empty.start(), match.start() + empty.end(), ""
