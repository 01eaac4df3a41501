"""Puts a case's items in place of the array that a source assigns to a variable."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from grader.languages import Language, Unsuited
from grader.text import MIB

# Patterns for a masked source, where a comment is blank and a string is a run of double quotes.
ITEM = r'(?:[-+]?\d++(?:\.\d++)?|"++)'
ITEMS = r'[-+\d.\s,"]*+'

_MOST_COPIED = 16 * MIB
_INTEGER = re.compile(r"0|-?[1-9]\d{0,14}", re.ASCII)  # 010 would be octal, and 20 digits inexact
_REPEATED = re.compile(r"[ \t]*(\*|x\b)")
_STATEMENT_END = re.compile(r"[ \t]*($|[;:})])", re.MULTILINE)


class Arrays(Struct, frozen=True):
    """How a language writes arrays.

    `noise` matches a `comment`, a `string`, or code that only looks like the start of one.
    `assignment` has NAME for the variable, and the group `literal`, which must hold nothing but
    numbers and strings: an array that is computed is the entry's own business.
    `brackets` maps a literal's first character, or else "", to the brackets that replace it.
    """

    noise: str
    assignment: str
    brackets: Mapping[str, tuple[str, str]]
    quote: Callable[[str], str]
    reads_input: str
    line_break: str = "\n"


class LanguageWithArrays(Language):
    """A language that can be given its input in a variable."""

    arrays: Arrays
    binds_variables = True

    def variable_binder(self, source: str, variable: str) -> Callable[[str], str] | None:
        template = Template(source, variable, self.arrays)
        return template.fill if template else None

    def code_only(self, source: str) -> str:
        """The source with its comments and strings masked."""
        return mask(source, self.arrays.noise)


class Template:
    """A source with the variable's literals cut out. It is false if there are none."""

    def __init__(self, source: str, variable: str, arrays: Arrays) -> None:
        self._source, self._arrays = source, arrays
        code = mask(source, arrays.noise)
        reads_input = re.search(arrays.reads_input, code)
        pattern = re.compile(arrays.assignment.replace("NAME", variable), re.MULTILINE | re.VERBOSE)
        self._holes: list[tuple[int, int]] = []
        for match in pattern.finditer(code):
            start, end = match.span("literal")
            if _REPEATED.match(code, end):
                continue
            # In `rolls = []`, a script that reads its input is only making room for it.
            if _is_stub(source[start:end], code[start:end]) and (reads_input or self._holes):
                continue
            if not self._holes or _STATEMENT_END.match(code, end):
                self._holes.append((start, end))
        data = [(a, b) for a, b in self._holes if not _is_stub(source[a:b], code[a:b])]
        self._holes = data or self._holes  # a stub is replaced only if there is no real array

    def __bool__(self) -> bool:
        return bool(self._holes)

    def fill(self, text: str) -> str:
        """The source with the comma-separated items of `text`. Every line keeps its number.

        Raises Unsuited if that would make it huge.
        """
        items = [item.strip() for item in text.split(",")] if text.strip() else []
        body = ", ".join(map(self._literal, items))
        if (len(self._holes) - 1) * len(body) > _MOST_COPIED:
            raise Unsuited(f"it has {len(self._holes):,} arrays for the input to replace; keep one")
        parts, done = [], 0
        for start, end in self._holes:
            brackets = self._arrays.brackets
            opening, closing = brackets.get(self._source[start], brackets[""])
            breaks = self._arrays.line_break * self._source.count("\n", start, end)
            closing = closing if items else closing.lstrip(",")
            parts += [self._source[done:start], opening, body, breaks, closing]
            done = end
        return "".join(parts) + self._source[done:]

    def _literal(self, item: str) -> str:
        return item if _INTEGER.fullmatch(item) else self._arrays.quote(item)


def _is_stub(literal: str, masked: str) -> bool:
    """Whether it has one item at most. Perl's qw() is one string that holds many."""
    return len(re.findall(ITEM, masked)) < 2 and not re.match(r"[(\[]?\s*qw", literal)


def mask(source: str, noise: str) -> str:
    """The source at the same length, with comments blanked and each string turned into quotes."""

    def cover(match: re.Match[str]) -> str:
        if match["comment"] is not None:
            kind, text = "comment", re.sub(r"[^\n]", " ", match["comment"])
        elif match["string"] is not None:
            kind, text = "string", '"' * len(match["string"])
        else:
            return match[0]
        return source[match.start() : match.start(kind)] + text

    return re.sub(noise, cover, source, flags=re.MULTILINE | re.DOTALL | re.VERBOSE)


def quoted(mark: str, escape: str = "\\") -> str:
    """A pattern for text between marks. An unclosed one runs to the end, in linear time."""
    mark, escape = re.escape(mark), re.escape(escape)
    return rf"{mark}(?:[^{mark}{escape}]|{escape}.?)*+(?:{mark}|\Z)"


DOUBLE_QUOTED, SINGLE_QUOTED = quoted('"'), quoted("'")
