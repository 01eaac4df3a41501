"""The functions that measure, cut and build strings."""

import re

from ..errors import Code, ScriptError
from ..values import code_page
from ..values.collation import fold
from ..values.conversions import to_string
from ..values.native import Function
from ..values.number_text import signed
from ..values.objects import default_value
from ..values.subtypes import INTEGER_MIN, MISSING, NULL, Long, Value
from .checks import is_null, or_null, string_length, within


def left(text: Value, length: Value) -> Value:
    count = within(length, 0)
    return NULL if is_null(text) else to_string(text)[:count]


def right(text: Value, length: Value) -> Value:
    count = within(length, 0)
    if is_null(text):
        return NULL
    return to_string(text)[-count:] if count else ""


def middle(text: Value, start: Value, length: Value = MISSING) -> Value:
    first = within(start, 1) - 1
    end = None if length is MISSING else first + within(length, 0)
    if type(text) is str:
        return text[first:end]
    return NULL if is_null(text) else to_string(text)[first:end]


def upper_case(value: Value) -> str:
    """A letter whose capital is two letters stays as it is."""
    text = to_string(value)
    upper = text.upper()
    if len(upper) == len(text):
        return upper
    return "".join(each.upper() if len(each.upper()) == 1 else each for each in text)


def repeated(length: Value, character: Value) -> str:
    count, character = string_length(length), default_value(character)
    if isinstance(character, str):
        return _first(character) * count
    return code_page.CHARACTERS[within(character, INTEGER_MIN, 0xFFFF) % 256] * count


def _first(value: Value) -> str:
    text = to_string(value)
    if not text:
        raise ScriptError(Code.INVALID_ARGUMENT)
    return text[0]


def escape(value: Value) -> str:
    """As JScript's `escape`: by character, and not by byte."""

    def escaped(match: re.Match[str]) -> str:
        code = ord(match[0])
        return f"%u{code:04X}" if code > 0xFF else f"%{code:02X}"

    return re.sub(r"[^A-Za-z0-9@*_+\-./]", escaped, to_string(value))


def unescape(value: Value) -> str:
    pattern = r"%(?:u([0-9A-Fa-f]{4})|([0-9A-Fa-f]{2}))"
    return re.sub(pattern, lambda match: chr(int(match[1] or match[2], 16)), to_string(value))


FUNCTIONS: dict[str, Function] = {
    "Len": or_null(lambda text: Long(len(to_string(text)))),
    "Left": left,
    "Right": right,
    "Mid": middle,
    "LTrim": or_null(lambda text: to_string(text).lstrip(" ")),
    "RTrim": or_null(lambda text: to_string(text).rstrip(" ")),
    "Trim": or_null(lambda text: to_string(text).strip(" ")),
    "LCase": or_null(lambda text: fold(to_string(text))),
    "UCase": or_null(upper_case),
    "StrReverse": lambda text: to_string(text)[::-1],
    "Space": lambda length: " " * string_length(length),
    "String": repeated,
    "Asc": lambda text: code_page.encode(_first(text))[0],
    "AscW": lambda text: signed(ord(_first(text)), 16),
    "Chr": lambda code: code_page.CHARACTERS[within(code, 0, 0xFF)],
    "ChrW": lambda code: chr(within(code, INTEGER_MIN, 0xFFFF) & 0xFFFF),
    "Escape": escape,
    "Unescape": unescape,
}
