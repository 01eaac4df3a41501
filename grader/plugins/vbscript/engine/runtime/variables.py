"""`Dim`, `ReDim` and `Erase`."""

from collections.abc import Sequence

from ..errors import Code, ScriptError
from ..syntax.nodes import Bounds
from ..values.arrays import Array
from ..values.conversions import to_int
from ..values.subtypes import Reference, Value


def declared_value(bounds: Bounds) -> Array | None:
    return None if bounds is None else Array.with_bounds(bounds, fixed=bool(bounds))


def redim(bounds: Sequence[Value], variable: Reference, preserve: bool) -> None:
    old = variable[0]
    if isinstance(old, Array) and (old.fixed or old.loops):
        raise ScriptError(Code.FIXED_ARRAY)
    if isinstance(old, Array) and preserve:
        old.resize(list(map(to_int, bounds)))
    else:
        variable[0] = Array.with_bounds(list(map(to_int, bounds)))


def erase(array: Value) -> None:
    """A fixed array is emptied, and any other loses its bounds too."""
    if not isinstance(array, Array):
        raise ScriptError(Code.TYPE_MISMATCH)
    if array.fixed:
        array.items = [None] * len(array.items)
    else:
        array.items, array.sizes = [], ()
