"""The comparison operators.

A string and a number compare by how they were written. Beside a literal number, the string is read
as a number. Beside a literal string, the number is turned to text. Otherwise any number is less
than any string.
"""

import operator
from collections.abc import Callable
from enum import Enum, auto

from .conversions import USUAL_NUMBERS, to_date, to_double, to_number, to_single, to_string
from .number_text import parse_number
from .objects import as_object, default_value
from .subtypes import NULL, Currency, Date, Single, Value


class Written(Enum):
    """The kind of literal on one side of a comparison."""

    NUMBER = auto()
    TEXT = auto()
    NEITHER = auto()


Comparison = Callable[[Value, Value, Written], Value]


def _comparison(test: Callable[[Value, Value], bool]) -> Comparison:
    def compare(left: Value, right: Value, written: Written) -> Value:
        left_type, right_type = type(left), type(right)
        if left_type in USUAL_NUMBERS and right_type in USUAL_NUMBERS:
            return test(left, right)
        if left_type is right_type is str:
            return test(left, right)
        left, right = default_value(left), default_value(right)
        return NULL if left is NULL or right is NULL else test(*_alike(left, right, written))

    return compare


equal, unequal = _comparison(operator.eq), _comparison(operator.ne)
less, at_most = _comparison(operator.lt), _comparison(operator.le)
greater, at_least = _comparison(operator.gt), _comparison(operator.ge)


def is_same_object(left: Value, right: Value) -> bool:
    return as_object(left) is as_object(right)


def matches_case(value: Value, case: Value, written: Written) -> Value:
    """As `equal`, except that a word beside a number is no error, but only no match."""
    text = value if isinstance(value, str) else case
    if written is Written.NUMBER and isinstance(text, str) and parse_number(text) is None:
        return bool(value == case)
    return equal(value, case, written)


def _alike(left: Value, right: Value, written: Written) -> tuple[Value, Value]:
    """Two values that Python orders as VBScript orders these."""
    if isinstance(left, str):
        return _beside_text(left, right, written)
    if isinstance(right, str):
        return _beside_text(right, left, written)[::-1]
    left, right = to_number(left), to_number(right)
    kinds = {type(left), type(right)}
    if kinds == {Single, float}:
        return to_single(left), to_single(right)
    if Currency in kinds and len(kinds) > 1:
        return float(left), float(right)
    return left, right


def _beside_text(text: str, other: Value, written: Written) -> tuple[Value, Value]:
    if isinstance(other, str | None) or written is Written.TEXT:
        return text, to_string(other)
    number = to_number(other)
    if written is Written.NEITHER:
        return 1, 0
    return to_date(text) if type(other) is Date else to_double(text), number
