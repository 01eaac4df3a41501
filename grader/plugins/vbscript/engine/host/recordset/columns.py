"""A recordset's columns, and the values that each type of column holds."""

from collections.abc import Callable
from dataclasses import dataclass

from ...errors import ScriptError, Unsupported
from ...values import conversions
from ...values.collation import caseless_key
from ...values.subtypes import NULL, Value
from .faults import Fault

_FIXED_TEXTS, _TEXTS, _LONG_TEXTS = (129, 130), (200, 202), (8, 201, 203)
_CONVERSIONS: dict[int, Callable[[Value], Value]] = {
    **dict.fromkeys((2, 16), conversions.to_integer),
    **dict.fromkeys((3, 18), conversions.to_long),
    4: conversions.to_single,
    **dict.fromkeys((5, 14, 19, 20, 21, 131), conversions.to_double),
    6: conversions.to_currency,
    **dict.fromkeys((7, 133, 134, 135), conversions.to_date),
    11: conversions.to_boolean,
    12: lambda value: value,
    17: conversions.to_byte,
    **dict.fromkeys(_FIXED_TEXTS + _TEXTS + _LONG_TEXTS, conversions.to_string),
}


@dataclass(eq=False)
class Column:
    """A field's definition. `kind` is one of ADO's type numbers, such as 200 for `adVarChar`."""

    name: str
    kind: int
    size: int

    def __post_init__(self) -> None:
        if (self.kind in _FIXED_TEXTS + _TEXTS and self.size <= 0) or self.kind == 0:
            raise Fault.BAD_ARGUMENT.error()
        if self.kind not in _CONVERSIONS:
            raise Unsupported(f"a Recordset field of type {self.kind}")

    def converted(self, value: Value) -> Value:
        return NULL if value is NULL else _CONVERSIONS[self.kind](value)

    def stored(self, value: Value) -> Value:
        try:
            value = self.converted(value)
        except ScriptError:
            raise Fault.BAD_VALUE.error() from None
        if value is NULL or self.kind not in _FIXED_TEXTS + _TEXTS:
            return value
        if len(value) > self.size:
            raise Fault.BAD_VALUE.error()
        return value.ljust(self.size) if self.kind in _FIXED_TEXTS else value


class Row:
    """One record. A column that has not been given a value is Null."""

    def __init__(self, number: int) -> None:
        self.number = number  # its bookmark
        self.values: dict[Column, Value] = {}
        self.is_deleted = False

    def sorting_key(self, column: Column) -> tuple[int, Value]:
        return sorting_key(self.values.get(column, NULL))


def sorting_key(value: Value) -> tuple[int, Value]:
    """Null comes first, and text is in the locale's order, whatever its case."""
    if isinstance(value, str):
        return 2, caseless_key(value.rstrip(" "))
    return (0, 0) if value is NULL else (1, conversions.to_double(value))


def find_column(columns: list[Column], key: Value) -> Column:
    """The column with a name, in any letter case, or with a number."""
    for number, column in enumerate(columns):
        is_named = isinstance(key, str) and column.name.lower() == key.lower()
        if is_named or number == key:
            return column
    raise Fault.NO_FIELD.error()
