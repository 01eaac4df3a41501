"""Reads the texts of `Sort`, `Filter` and `Find`."""

import glob
import operator
import re
from collections.abc import Callable
from fnmatch import fnmatchcase

from ...errors import ScriptError
from ...values.collation import fold
from ...values.conversions import to_string
from ...values.subtypes import NULL, Value
from .columns import Column, Row, find_column, sorting_key
from .faults import Fault

Test = Callable[[Row], bool]

_WORD = re.compile(r"'(?:[^']|'')*'|#[^#]*#|\[[^\[\]]*\]|<>|[<>]=?|[=(),]|[^\s<>=(),]+")
_CONNECTIVES = {"and": operator.and_, "or": operator.or_}
_COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def parse_order(text: str, columns: list[Column]) -> list[tuple[Column, bool]]:
    """The columns to sort by, each with whether it descends."""
    order = []
    for part in text.split(",") if text.strip() else ():
        match _WORD.findall(part.lower()):
            case [name] | [name, "asc"]:
                order.append((find_column(columns, name.strip("[]")), False))
            case [name, "desc"]:
                order.append((find_column(columns, name.strip("[]")), True))
            case _:
                raise Fault.BAD_ARGUMENT.error()
    return order


def parse_criteria(text: str, columns: list[Column]) -> Test:
    words = _WORD.findall(text)[::-1]  # a stack, with the next word on top
    test = _clauses(words, columns)
    if words:
        raise Fault.BAD_ARGUMENT.error()
    return test


def _clauses(words: list[str], columns: list[Column]) -> Test:
    """Read clauses that AND and OR join. Neither of those binds tighter than the other."""
    first = _clause(words, columns)
    rest = []
    while words and words[-1].lower() in _CONNECTIVES:
        connective = _CONNECTIVES[words.pop().lower()]
        rest.append((connective, _clause(words, columns)))

    def test(row: Row) -> bool:
        holds = first(row)
        for connective, clause in rest:
            holds = connective(holds, clause(row))
        return holds

    return test


def _clause(words: list[str], columns: list[Column]) -> Test:
    if len(words) < 3:
        raise Fault.BAD_ARGUMENT.error()
    if (first := words.pop()) == "(":
        test = _clauses(words, columns)
        if not words or words.pop() != ")":
            raise Fault.BAD_ARGUMENT.error()
        return test
    column, sign, word = find_column(columns, first.strip("[]")), words.pop().lower(), words.pop()
    text = _unquoted(word)
    if sign == "like":
        pattern = "*".join(map(glob.escape, re.split("[*%]", fold(text))))
        return lambda row: _is_like(row.values.get(column, NULL), pattern)
    try:
        compare = _COMPARISONS[sign]
        wanted = sorting_key(NULL if word.lower() == "null" else column.converted(text))
    except KeyError, ScriptError:
        raise Fault.BAD_ARGUMENT.error() from None
    return lambda row: compare(row.sorting_key(column), wanted)


def _unquoted(word: str) -> str:
    """A value's text, without the marks around a string or a date, or the dollar before a sum."""
    mark = word[0]
    if mark not in "'#":
        return word.removeprefix("$")
    if not word[1:].endswith(mark):
        raise Fault.BAD_ARGUMENT.error()
    return word[1:-1].replace("''", "'")


def _is_like(value: Value, pattern: str) -> bool:
    return value is not NULL and fnmatchcase(fold(to_string(value)), pattern)
