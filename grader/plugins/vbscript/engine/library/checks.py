"""The checks that many built-in functions make of their arguments."""

from collections.abc import Callable

from ..errors import Code, ScriptError
from ..values.arrays import Array
from ..values.conversions import to_int
from ..values.native import Function
from ..values.objects import Object, default_value
from ..values.subtypes import LONG_MAX, NULL, Value

_LONGEST_STRING = 2**30 - 1


def within(value: Value, least: int, most: int = LONG_MAX) -> int:
    number = to_int(value)
    if not least <= number <= most:
        raise ScriptError(Code.INVALID_ARGUMENT)
    return number


def string_length(value: Value) -> int:
    length = within(value, 0)
    if length > _LONGEST_STRING:
        raise ScriptError(Code.OUT_OF_STRING_SPACE)
    return length


def ignores_case(mode: Value) -> bool:
    """Whether the mode is `vbTextCompare`."""
    return within(mode, 0, 1) == 1


def is_null(value: Value) -> bool:
    return value is NULL or (isinstance(value, Object) and default_value(value) is NULL)


def or_null(function: Callable[[Value], Value]) -> Function:
    """The function, except that it gives Null for Null."""

    def passing_null(value: Value) -> Value:
        if isinstance(value, Object):
            value = default_value(value)
        return NULL if value is NULL else function(value)

    return passing_null


def as_array(value: Value) -> Array:
    value = default_value(value)
    if not isinstance(value, Array):
        raise ScriptError(Code.TYPE_MISMATCH)
    return value


def as_list(value: Value) -> list[Value]:
    """The elements of an array of one dimension."""
    if value is NULL:
        raise ScriptError(Code.INVALID_NULL)
    array = as_array(value)
    if len(array.sizes) > 1:
        raise ScriptError(Code.TYPE_MISMATCH)
    return array.items
