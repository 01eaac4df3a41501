"""The functions that make and measure arrays."""

from ..errors import Code, ScriptError
from ..values.arrays import Array, copied
from ..values.conversions import to_int, to_string
from ..values.native import Function
from ..values.subtypes import NULL, Long, Value
from .checks import as_array, as_list


def upper_bound(array: Value, dimension: Value = 1) -> Long:
    sizes, number = as_array(array).sizes, to_int(dimension)
    if not 1 <= number <= len(sizes):
        raise ScriptError(Code.SUBSCRIPT, "UBound")
    return Long(sizes[number - 1] - 1)


def lower_bound(array: Value, dimension: Value = 1) -> Long:
    upper_bound(array, dimension)
    return Long(0)


def join(items: Value, separator: Value = " ") -> str:
    values = as_list(items)
    if any(value is NULL for value in values):
        raise ScriptError(Code.TYPE_MISMATCH, "Join")
    return to_string(separator).join(map(to_string, values))


FUNCTIONS: dict[str, Function] = {
    "Array": lambda *values: Array.of(map(copied, values)),
    "LBound": lower_bound,
    "UBound": upper_bound,
    "Join": join,
}
