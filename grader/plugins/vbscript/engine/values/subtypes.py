"""How each simple subtype of a Variant is held.

| Subtype | Held as | Subtype  | Held as    |
|---------|---------|----------|------------|
| Empty   | `None`  | Single   | `Single`   |
| Null    | `NULL`  | Double   | `float`    |
| Boolean | `bool`  | Currency | `Currency` |
| Byte    | `Byte`  | Date     | `Date`     |
| Integer | `int`   | String   | `str`      |
| Long    | `Long`  | Error    | `MISSING`  |

These classes derive from one another, so code tells them apart by `type`, not by `isinstance`.
"""

import math
import struct
from collections.abc import Sequence
from decimal import ROUND_HALF_EVEN, Decimal
from typing import Any, Protocol

from ..errors import Code, ScriptError

type Value = Any
"""Any Variant: one of these subtypes, an `Array` or an `Object`."""

INTEGER_MIN, INTEGER_MAX = -(2**15), 2**15 - 1
LONG_MIN, LONG_MAX = -(2**31), 2**31 - 1
FIRST_DAY, LAST_DAY = -657434, 2958465  # 1 January 100, and 31 December 9999
_CURRENCY_STEP, _CURRENCY_END = Decimal("0.0001"), Decimal("922337203685477.5808")


class Reference(Protocol):
    """A place that holds a value, at index 0. A variable is a list of one, as that is fastest."""

    def __getitem__(self, index: int, /) -> Value: ...

    def __setitem__(self, index: int, value: Value, /) -> None: ...


type Arguments = Sequence[Reference]


class Null:
    def __bool__(self) -> bool:
        return False


class Missing:
    """An argument that was left out, as in `f(1, , 3)`."""


NULL, MISSING = Null(), Missing()


class Byte(int):
    __slots__ = ()


class Long(int):
    __slots__ = ()


class Single(float):
    __slots__ = ()


class Currency(Decimal):
    __slots__ = ()


class Date(float):
    """Days since 30 December 1899. The fraction is the time of day, whatever the sign."""

    __slots__ = ()


class OddString(str):
    """A string that ends in half a character, which only the byte functions can see."""

    last_byte: bytes


def whole(number: int) -> int | float:
    """A whole number in the first of Integer, Long and Double that holds it."""
    if INTEGER_MIN <= number <= INTEGER_MAX:
        return number
    return long_or_double(number)


def long_or_double(number: int) -> Long | float:
    return Long(number) if LONG_MIN <= number <= LONG_MAX else float(number)


def double(number: float) -> float:
    if not math.isfinite(number):
        raise ScriptError(Code.OVERFLOW)
    return float(number)


def single(number: float) -> Single:
    try:
        return Single(*struct.unpack("<f", struct.pack("<f", number)))
    except OverflowError:
        raise ScriptError(Code.OVERFLOW) from None


def currency(number: Decimal) -> Currency:
    if not -_CURRENCY_END <= number < _CURRENCY_END:
        raise ScriptError(Code.OVERFLOW)
    return Currency(number.quantize(_CURRENCY_STEP, ROUND_HALF_EVEN))


def date(number: float) -> Date:
    if not FIRST_DAY - 1 < number < LAST_DAY + 1:
        raise ScriptError(Code.OVERFLOW)
    return Date(number)


def bytes_of(text: str) -> bytes:
    """A string as it lies in memory on Windows."""
    data = text.encode("utf-16-le", "surrogatepass")
    return data + text.last_byte if isinstance(text, OddString) else data


def string_of(data: bytes) -> str:
    """The reverse of `bytes_of`. A character beyond U+FFFF stays as two, as Windows counts it."""
    text = "".join(map(chr, struct.unpack_from(f"<{len(data) // 2}H", data)))
    if len(data) % 2 == 0:
        return text
    odd = OddString(text)
    odd.last_byte = data[-1:]
    return odd
