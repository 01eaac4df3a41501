"""What parentheses after a value mean: an element of an array, or an object's default member."""

from ..errors import Code, ScriptError
from .arrays import Array, assignable, copied
from .objects import DEFAULT, Object
from .subtypes import Arguments, Reference, Value


class Element:
    """A reference to one element of an array, which `ReDim` may have cut off since."""

    __slots__ = ("_items", "_offset")

    def __init__(self, items: list[Value], offset: int) -> None:
        self._items, self._offset = items, offset

    def __getitem__(self, _: int) -> Value:
        try:
            return self._items[self._offset]
        except IndexError:
            raise ScriptError(Code.SUBSCRIPT) from None

    def __setitem__(self, _: int, value: Value) -> None:
        try:
            self._items[self._offset] = value
        except IndexError:
            raise ScriptError(Code.SUBSCRIPT) from None


def apply(target: Value, arguments: Arguments, subject: str = "") -> Value:
    if type(target) is Array:
        return target.items[target.offset(arguments)]
    if isinstance(target, Object):
        return target.invoke(DEFAULT, arguments)
    raise _takes_no_arguments(target, subject)


def refer_within(target: Value, arguments: Arguments, subject: str = "") -> Reference:
    """What `apply` gives, as an argument. Only an array's element can be changed through it."""
    if type(target) is Array:
        return Element(target.items, target.offset(arguments))
    return [copied(apply(target, arguments, subject))]


def assign_within(
    target: Value, arguments: Arguments, value: Value, with_set: bool, subject: str = ""
) -> None:
    if type(target) is Array:
        target.items[target.offset(arguments)] = value if with_set else assignable(value)
    elif isinstance(target, Object):
        target.assign(DEFAULT, arguments, value, with_set)
    else:
        raise _takes_no_arguments(target, subject)


def _takes_no_arguments(target: Value, subject: str) -> ScriptError:
    error = ScriptError(Code.TYPE_MISMATCH, subject)
    if target is None and subject:  # Windows' text alone does not lead anyone to a misspelt name
        error.advice = "no procedure or array has that name"
    return error
