"""VBScript's built-in functions and constants, by their names in lower case."""

from ..values.native import NativeFunction
from . import arrays, byte_strings, dates, formatting, maths, searching, strings, variants
from .constants import CONSTANTS

__all__ = ["CONSTANTS", "FUNCTIONS"]

FUNCTIONS = {
    name.lower(): NativeFunction(function)
    for module in (arrays, byte_strings, dates, formatting, maths, searching, strings, variants)
    for name, function in module.FUNCTIONS.items()
}
