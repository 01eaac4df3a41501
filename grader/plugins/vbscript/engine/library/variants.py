"""The functions that tell and change a value's subtype, and those about the engine itself."""

import math

from ..errors import ScriptError, Unsupported
from ..values import conversions
from ..values.arrays import Array
from ..values.date_text import parse_date
from ..values.native import Function
from ..values.number_text import parse_number
from ..values.objects import DEFAULT, Object
from ..values.subtypes import (
    NULL,
    Byte,
    Currency,
    Date,
    Long,
    Missing,
    Null,
    OddString,
    Single,
    Value,
)

_SUBTYPES: dict[type, tuple[str, int]] = {
    type(None): ("Empty", 0),
    Null: ("Null", 1),
    int: ("Integer", 2),
    Long: ("Long", 3),
    Single: ("Single", 4),
    float: ("Double", 5),
    Currency: ("Currency", 6),
    Date: ("Date", 7),
    str: ("String", 8),
    OddString: ("String", 8),
    Missing: ("Error", 10),
    bool: ("Boolean", 11),
    Byte: ("Byte", 17),
    Array: ("Variant()", 8204),
}
_OBJECT = 9
_EN_US = 1033
_NAMES_OF_EN_US = ("0", "1024", "2048", "1033", "en-us", "en", "")


def type_name(value: Value) -> str:
    return value.type_name if isinstance(value, Object) else _SUBTYPES[type(value)][0]


def type_number(value: Value) -> int:
    value = _looked_into(value)
    return _OBJECT if isinstance(value, Object) else _SUBTYPES[type(value)][1]


def is_numeric(value: Value) -> bool:
    value = _looked_into(value)
    if isinstance(value, str):
        number = parse_number(value)
        return number is not None and math.isfinite(number)
    return isinstance(value, int | float | Currency | None) and type(value) is not Date


def is_date(value: Value) -> bool:
    value = _looked_into(value)
    return parse_date(value) is not None if isinstance(value, str) else type(value) is Date


def _looked_into(value: Value) -> Value:
    """An object's default value if it has one, and otherwise the value itself."""
    try:
        return value.invoke(DEFAULT, ()) if isinstance(value, Object) else value
    except Unsupported:
        raise
    except ScriptError:
        return value


def set_locale(locale: Value = 0) -> Long:
    name = conversions.to_string(locale)
    if name.lower() not in _NAMES_OF_EN_US:
        raise Unsupported(f"SetLocale({name})")
    return Long(_EN_US)


FUNCTIONS: dict[str, Function] = {
    "TypeName": type_name,
    "VarType": type_number,
    "IsArray": lambda value: isinstance(_looked_into(value), Array),
    "IsDate": is_date,
    "IsEmpty": lambda value: _looked_into(value) is None,
    "IsNull": lambda value: _looked_into(value) is NULL,
    "IsNumeric": is_numeric,
    "IsObject": lambda value: isinstance(value, Object),
    "CBool": conversions.to_boolean,
    "CByte": conversions.to_byte,
    "CInt": conversions.to_integer,
    "CLng": conversions.to_long,
    "CSng": conversions.to_single,
    "CDbl": conversions.to_double,
    "CCur": conversions.to_currency,
    "CDate": conversions.to_date,
    "CStr": conversions.to_string,
    "GetLocale": lambda: Long(_EN_US),
    "SetLocale": set_locale,
    "GetUILanguage": lambda: Long(_EN_US),
    "ScriptEngine": lambda: "VBScript",
    "ScriptEngineMajorVersion": lambda: Long(5),
    "ScriptEngineMinorVersion": lambda: Long(8),
    "ScriptEngineBuildVersion": lambda: Long(16384),
}
