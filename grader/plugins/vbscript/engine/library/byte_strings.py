"""The string functions that count in bytes, of which a character has two."""

from ..errors import Code, ScriptError
from ..values.conversions import to_byte, to_string
from ..values.native import Function
from ..values.subtypes import MISSING, NULL, Byte, Long, Value, bytes_of, string_of
from .checks import is_null, or_null, within


def _data(value: Value) -> bytes:
    return bytes_of(to_string(value))


def middle(text: Value, start: Value, length: Value = MISSING) -> Value:
    first = within(start, 1) - 1
    end = None if length is MISSING else first + within(length, 0)
    return NULL if is_null(text) else string_of(_data(text)[first:end])


def right(text: Value, length: Value) -> Value:
    count = within(length, 0)
    if is_null(text):
        return NULL
    return string_of(_data(text)[-count:] if count else b"")


def find(first: Value, second: Value, third: Value = MISSING, mode: Value = 0) -> Value:
    """Bytes have no case, so the mode changes nothing."""
    start, text, wanted = (1, first, second) if third is MISSING else (first, second, third)
    place = within(start, 1) - 1
    if is_null(text) or is_null(wanted):
        return NULL
    data = _data(text)
    return Long(data.find(_data(wanted), place) + 1 if data else 0)


def first_byte(text: Value) -> Byte:
    data = _data(text)
    if not data:
        raise ScriptError(Code.INVALID_ARGUMENT)
    return Byte(data[0])


FUNCTIONS: dict[str, Function] = {
    "LenB": or_null(lambda text: Long(len(_data(text)))),
    "LeftB": lambda text, length: middle(text, 1, length),
    "RightB": right,
    "MidB": middle,
    "InStrB": find,
    "AscB": first_byte,
    "ChrB": lambda code: string_of(bytes([to_byte(code)])),
}
