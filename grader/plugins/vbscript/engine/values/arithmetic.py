"""The arithmetic operators, and `&`.

A result has the more precise of its operands' subtypes, and moves to a wider one if it does not
fit. Scripts spend their time here, so the usual operands are dealt with first.
"""

import math
import operator
from collections.abc import Callable
from decimal import Decimal

from ..errors import Code, ScriptError
from .conversions import USUAL_NUMBERS, to_double, to_long, to_number, to_string
from .objects import default_value
from .subtypes import (
    INTEGER_MAX,
    INTEGER_MIN,
    LONG_MAX,
    LONG_MIN,
    NULL,
    Byte,
    Currency,
    Date,
    Long,
    OddString,
    Single,
    Value,
    bytes_of,
    currency,
    date,
    double,
    long_or_double,
    single,
    string_of,
    whole,
)

Operator = Callable[[Value, Value], Value]

_USUAL_WHOLES = frozenset({int, Long})
_SUM_ORDER = (Byte, int, Long, Single, float, Currency, Date)
_PRODUCT_ORDER = (Byte, int, Long, Single, Currency, Date, float)
_LARGEST_SINGLE = 3.402823e38


def _with_shortcuts(operation: Operator, in_general: Operator) -> Operator:
    def apply(left: Value, right: Value) -> Value:
        left_type, right_type = type(left), type(right)
        if left_type in _USUAL_WHOLES and right_type in _USUAL_WHOLES:
            result = operation(left, right)
            if left_type is right_type is int and INTEGER_MIN <= result <= INTEGER_MAX:
                return result
            return Long(result) if LONG_MIN <= result <= LONG_MAX else float(result)
        if left_type in USUAL_NUMBERS and right_type in USUAL_NUMBERS:
            return double(operation(left, right))
        left, right = default_value(left), default_value(right)
        return NULL if left is NULL or right is NULL else in_general(left, right)

    return apply


def _sum(left: Value, right: Value) -> Value:
    if isinstance(left, str | None) and isinstance(right, str | None):
        return 0 if left is right is None else concatenate(left, right)
    return _calculate(operator.add, left, right, _SUM_ORDER)


def _difference(left: Value, right: Value) -> Value:
    if type(left) is type(right) is Date:
        return left - right
    return _calculate(operator.sub, left, right, _SUM_ORDER)


def _product(left: Value, right: Value) -> Value:
    left, right = (float(side) if type(side) is Date else side for side in (left, right))
    return _calculate(operator.mul, left, right, _PRODUCT_ORDER)


def _calculate(operation: Operator, left: Value, right: Value, order: tuple[type, ...]) -> Value:
    left, right = to_number(left), to_number(right)
    kinds = {type(left), type(right)}
    kind = float if kinds == {Long, Single} else max(kinds, key=order.index)
    if kind is Currency:
        return currency(operation(Decimal(str(left)), Decimal(str(right))))
    if issubclass(kind, float):
        left, right = float(left), float(right)
    return fitted(operation(left, right), kind)


def fitted(number: Value, kind: type) -> Value:
    """A result in a subtype, or in the next one that holds it."""
    if kind is Byte and 0 <= number <= 255:
        return Byte(number)
    if kind is Byte or kind is int:
        return whole(int(number))
    if kind is Long:
        return long_or_double(number)
    if kind is Single and abs(number) <= _LARGEST_SINGLE:
        return single(number)
    if kind is Currency:
        return currency(Decimal(number))
    return date(number) if kind is Date else double(number)


add = _with_shortcuts(operator.add, _sum)
subtract = _with_shortcuts(operator.sub, _difference)
multiply = _with_shortcuts(operator.mul, _product)


def divide(left: Value, right: Value) -> Value:
    if type(left) in USUAL_NUMBERS and type(right) in USUAL_NUMBERS and right:
        return double(left / right)
    left, right = default_value(left), default_value(right)
    if left is NULL or right is NULL:
        return NULL
    left, right = to_number(left), to_number(right)
    if not right:
        raise ScriptError(Code.DIVISION_BY_ZERO if left else Code.OVERFLOW)
    kinds = {type(left), type(right)}
    is_single = Single in kinds and kinds <= {Byte, int, Single}
    return fitted(float(left) / float(right), Single if is_single else float)


def divide_whole(left: Value, right: Value) -> Value:
    if type(left) in _USUAL_WHOLES and type(right) in _USUAL_WHOLES and left >= 0 and right > 0:
        return left // right if type(left) is type(right) is int else Long(left // right)
    return _divide_rounded(lambda top, bottom: int(top / bottom), left, right)


def modulo(left: Value, right: Value) -> Value:
    if type(left) in _USUAL_WHOLES and type(right) in _USUAL_WHOLES and left >= 0 and right > 0:
        return left % right if type(left) is type(right) is int else Long(left % right)
    return _divide_rounded(lambda top, bottom: int(math.fmod(top, bottom)), left, right)


def _divide_rounded(operation: Operator, left: Value, right: Value) -> Value:
    left, right = default_value(left), default_value(right)
    if left is NULL or right is NULL:
        return NULL
    left, right = to_number(left), to_number(right)
    top, bottom = to_long(left), to_long(right)
    if not bottom:
        raise ScriptError(Code.DIVISION_BY_ZERO)
    return fitted(operation(top, bottom), whole_type(left, right))


def whole_type(*numbers: Value) -> type:
    """The subtype in which an operator on whole numbers works."""
    kinds = set(map(type, numbers))
    if kinds == {Byte}:
        return Byte
    return int if kinds <= {Byte, int} else Long


def power(left: Value, right: Value) -> Value:
    left, right = default_value(left), default_value(right)
    if left is NULL or right is NULL:
        return NULL
    return calculated(math.pow, to_double(left), to_double(right))


def calculated(function: Callable[..., float], *numbers: float) -> float:
    """The result of one of the functions in `math`, with its errors as a script's."""
    try:
        return function(*numbers)
    except ValueError:
        raise ScriptError(Code.INVALID_ARGUMENT) from None
    except OverflowError:
        raise ScriptError(Code.OVERFLOW) from None


def negate(value: Value) -> Value:
    value = default_value(value)
    if value is NULL:
        return NULL
    number = to_number(value)
    return fitted(0 - number, int if type(number) is Byte else type(number))


def concatenate(*values: Value) -> Value:
    """Null counts as no text, unless there is nothing else."""
    texts = []
    is_odd = False
    for value in values:
        if type(value) is not str:
            value = default_value(value)
            if value is NULL:
                continue
            value = to_string(value)
            is_odd = is_odd or type(value) is OddString
        texts.append(value)
    if is_odd:
        return string_of(b"".join(map(bytes_of, texts)))
    return "".join(texts) if texts else NULL
