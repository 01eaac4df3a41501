"""Converts a Variant to a given subtype, as `CStr`, `CLng` and their kin do."""

from decimal import Decimal

from ..errors import Code, ScriptError
from .date_text import format_date, parse_date
from .number_text import (
    DOUBLE_DIGITS,
    SINGLE_DIGITS,
    format_currency,
    format_float,
    parse_number,
    rounded_to_digits,
    signed,
)
from .objects import Object, default_value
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
    currency,
    date,
    double,
    single,
)

WHOLE_TYPES = frozenset({Byte, int, Long})
NUMBER_TYPES = WHOLE_TYPES | {Single, float, Currency, Date}
USUAL_NUMBERS = frozenset({int, Long, float})  # the operators have shortcuts for these
BOOLEAN_WORDS = {"true": True, "false": False, "#true#": True, "#false#": False}


def to_number(value: Value) -> Value:
    """The number that a value is in arithmetic. One that is a number keeps its subtype."""
    kind = type(value)
    if kind in NUMBER_TYPES:
        return value
    if isinstance(value, str):
        if value.isascii() and value.isdigit():
            return double(float(value))
        return double(float(_spelt_number(value)))
    if value is None:
        return 0
    if kind is bool:
        return -1 if value else 0
    return to_number(_simple(value))


def to_string(value: Value) -> str:
    kind = type(value)
    if kind is str or kind is OddString:
        text: str = value
        return text
    if kind in WHOLE_TYPES or kind is bool:
        return str(value)
    if value is None:
        return ""
    if kind is float:
        return format_float(value, DOUBLE_DIGITS)
    if kind is Single:
        return format_float(value, SINGLE_DIGITS)
    if kind is Currency:
        return format_currency(value)
    if kind is Date:
        return format_date(value)
    return to_string(_simple(value))


def to_boolean(value: Value) -> bool:
    if type(value) is bool:
        return value
    value = default_value(value)
    if isinstance(value, str) and value.lower() in BOOLEAN_WORDS:
        return BOOLEAN_WORDS[value.lower()]
    return bool(to_number(value))


def to_byte(value: Value) -> Byte:
    return Byte(255 if value is True else _rounded(value, 0, 255))


def to_integer(value: Value) -> int:
    if isinstance(value, str) and value.lstrip().startswith("&"):
        value = float(signed(to_long(value), 16))
    return int(_rounded(value, INTEGER_MIN, INTEGER_MAX))


def to_long(value: Value) -> Long:
    return value if type(value) is Long else Long(_rounded(value, LONG_MIN, LONG_MAX))


def to_int(value: Value) -> int:
    """A Long for Python's own use, which is quicker to get than one that knows its subtype."""
    return value if type(value) is int or type(value) is Long else to_long(value)


def to_single(value: Value) -> Single:
    return single(to_double(value))


def to_double(value: Value) -> float:
    return float(to_number(value))


def to_decimal(value: Value) -> Decimal:
    """The number as it would be printed, and so without a binary fraction's noise."""
    number = to_number(value)
    if isinstance(number, float):
        return rounded_to_digits(number, SINGLE_DIGITS if type(number) is Single else DOUBLE_DIGITS)
    return Decimal(number)


def to_currency(value: Value) -> Currency:
    value = default_value(value)
    return currency(
        _spelt_number(value) if isinstance(value, str) else Decimal(str(to_number(value)))
    )


def to_date(value: Value) -> Date:
    value = default_value(value)
    if isinstance(value, str) and (spelt := parse_date(value)) is not None:
        return spelt
    return date(to_double(value))


def _rounded(value: Value, least: int, most: int) -> int:
    """The nearest whole number, which must be in range. A half goes to the even neighbour."""
    number: int = round(to_number(value))
    if not least <= number <= most:
        raise ScriptError(Code.OVERFLOW, f"[number: {to_string(to_number(value))}]")
    return number


def _spelt_number(text: str) -> Decimal:
    number = parse_number(text)
    if number is None:
        raise ScriptError(Code.TYPE_MISMATCH, f'[string: "{text[:20]}"]')
    return number


def _simple(value: Value) -> Value:
    """An object's value. What else has come this far cannot be converted."""
    if isinstance(value, Object):
        return default_value(value)
    raise ScriptError(Code.INVALID_NULL if value is NULL else Code.TYPE_MISMATCH)
