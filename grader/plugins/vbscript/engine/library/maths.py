"""The functions on numbers."""

import math
from collections.abc import Callable
from decimal import ROUND_HALF_EVEN, Decimal

from ..values.arithmetic import calculated, fitted, negate
from ..values.conversions import WHOLE_TYPES, to_decimal, to_double, to_long, to_number
from ..values.native import Function
from ..values.objects import default_value
from ..values.subtypes import NULL, Byte, Currency, Long, Value
from .checks import or_null, within

_EXACT_FROM = 2**52  # a Double of this size has no fraction


def absolute(value: Value) -> Value:
    number = to_number(value)
    return negate(number) if number < 0 else number


def sign(value: Value) -> int:
    number = to_double(value)
    return (number > 0) - (number < 0)


def _to_whole(rounding: Callable[[Value], int]) -> Function:
    def rounded(value: Value) -> Value:
        number = to_number(value)
        return number if type(number) in WHOLE_TYPES else fitted(rounding(number), type(number))

    return or_null(rounded)


def round_half_even(value: Value, places: Value = 0) -> Value:
    value, digits = default_value(value), within(places, 0)
    if value is NULL or type(value) is bool:
        return value
    number = to_number(value)
    if type(number) in WHOLE_TYPES or abs(number) >= _EXACT_FROM:
        return number
    exact = Decimal(number) if digits == 0 else to_decimal(number)
    if digits >= -int(exact.as_tuple().exponent):
        return number
    rounded = exact.quantize(Decimal(1).scaleb(-digits), ROUND_HALF_EVEN)
    return fitted(rounded if type(number) is Currency else float(rounded), type(number))


def _on_doubles(function: Callable[[float], float]) -> Function:
    return lambda value: calculated(function, to_double(value))


def _bits(value: Value) -> int:
    """A negative Integer has 16 of them, and any other negative number 32."""
    number = to_number(value)
    return to_long(number) & (0xFFFF if type(number) in (Byte, int) else 0xFFFFFFFF)


def colour(red: Value, green: Value, blue: Value) -> Long:
    parts = bytes(min(within(part, 0), 255) for part in (red, green, blue))
    return Long(int.from_bytes(parts, "little"))


FUNCTIONS: dict[str, Function] = {
    "Abs": or_null(absolute),
    "Sgn": sign,
    "Int": _to_whole(math.floor),
    "Fix": _to_whole(math.trunc),
    "Round": round_half_even,
    "Sqr": _on_doubles(math.sqrt),
    "Exp": _on_doubles(math.exp),
    "Log": _on_doubles(math.log),
    "Sin": _on_doubles(math.sin),
    "Cos": _on_doubles(math.cos),
    "Tan": _on_doubles(math.tan),
    "Atn": _on_doubles(math.atan),
    "Hex": or_null(lambda value: f"{_bits(value):X}"),
    "Oct": or_null(lambda value: f"{_bits(value):o}"),
    "RGB": colour,
}
