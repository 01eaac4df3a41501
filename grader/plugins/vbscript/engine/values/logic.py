"""The logical operators, which work on each bit of a whole number. Null is an unknown value."""

import operator

from .arithmetic import Operator, whole_type
from .conversions import BOOLEAN_WORDS, to_boolean, to_long
from .objects import default_value
from .subtypes import NULL, Byte, Long, Value


def is_true(value: Value) -> bool:
    """Whether a condition holds."""
    if type(value) is bool:
        return value
    value = default_value(value)
    return value is not NULL and to_boolean(value)


def logical_not(value: Value) -> Value:
    if type(value) is bool:
        return not value
    value = _operand(value)
    return NULL if value is NULL else _like(~_bits(value), value)


def logical_and(left: Value, right: Value) -> Value:
    if type(left) is type(right) is bool:
        return left and right
    return _combine(operator.and_, left, right)


def logical_or(left: Value, right: Value) -> Value:
    if type(left) is type(right) is bool:
        return left or right
    return _combine(operator.or_, left, right)


def logical_xor(left: Value, right: Value) -> Value:
    return _combine(operator.xor, left, right)


def equivalent(left: Value, right: Value) -> Value:
    return logical_not(logical_xor(left, right))


def implies(left: Value, right: Value) -> Value:
    return logical_or(logical_not(left), right)


def _combine(operation: Operator, left: Value, right: Value) -> Value:
    if type(left) is type(right) is int:
        return operation(left, right)
    left, right = _operand(left), _operand(right)
    if left is not NULL and right is not NULL:
        return _like(operation(_bits(left), _bits(right)), left, right)
    known = right if left is NULL else left
    if known is NULL or operation is operator.xor:
        return NULL
    settles_it = bool(known) == (operation is operator.or_)
    return known if settles_it else NULL


def _operand(value: Value) -> Value:
    """A Boolean, a whole number or Null."""
    value = default_value(value)
    if type(value) in (bool, Byte, int, Long) or value is NULL:
        return value
    if isinstance(value, str) and value.lower() in BOOLEAN_WORDS:
        return to_boolean(value)
    return to_long(value)


def _bits(operand: int) -> int:
    return -1 if operand is True else int(operand)


def _like(bits: int, *operands: Value) -> Value:
    """A result in the subtype that its operands share."""
    if all(type(operand) is bool for operand in operands):
        return bool(bits)
    kind = whole_type(*(0 if type(operand) is bool else operand for operand in operands))
    return Byte(bits & 0xFF) if kind is Byte else kind(bits)
