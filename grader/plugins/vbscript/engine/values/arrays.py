"""Arrays, which are values: to assign one is to copy it."""

import math
from collections.abc import Iterable, Sequence

from ..errors import Code, ScriptError
from .conversions import to_long
from .objects import Object, default_value
from .subtypes import LONG_MAX, Arguments, Long, Value

_MOST_ITEMS = LONG_MAX // 16  # a Variant takes 16 bytes on Windows


class Array:
    """An array of any number of dimensions.

    `items` holds all of them, with the first index changing fastest. An array that has not been
    given bounds yet has no `sizes`. A `fixed` one has them from `Dim`.
    """

    __slots__ = ("fixed", "items", "loops", "sizes")

    def __init__(self, items: list[Value], sizes: tuple[int, ...], fixed: bool = False) -> None:
        self.items, self.sizes, self.fixed = items, sizes, fixed
        self.loops = 0  # how many `For Each` are going through it

    @classmethod
    def of(cls, values: Iterable[Value]) -> Array:
        items = list(values)
        return cls(items, (len(items),))

    @classmethod
    def with_bounds(cls, bounds: Sequence[int], fixed: bool = False) -> Array:
        sizes = _sizes(bounds)
        return cls([None] * math.prod(sizes) if sizes else [], sizes, fixed)

    def offset(self, indexes: Arguments) -> int:
        """The place in `items` of the element with these indexes."""
        sizes = self.sizes
        if len(indexes) == 1 == len(sizes):
            index: int = indexes[0][0]
            if (type(index) is int or type(index) is Long) and 0 <= index < sizes[0]:
                return index
        if len(indexes) != len(sizes) or not sizes:
            raise ScriptError(Code.SUBSCRIPT)
        offset, stride = 0, 1
        for reference, size in zip(indexes, sizes, strict=True):
            index = reference[0] if type(reference[0]) is int else to_long(reference[0])
            if not 0 <= index < size:
                raise ScriptError(Code.SUBSCRIPT, f"[number: {index}]")
            offset += index * stride
            stride *= size
        return offset

    def resize(self, bounds: Sequence[int]) -> None:
        """Change the last bound, and keep the elements that still fit."""
        sizes = _sizes(bounds)
        if self.sizes and (len(sizes), sizes[:-1]) != (len(self.sizes), self.sizes[:-1]):
            raise ScriptError(Code.SUBSCRIPT)
        count = math.prod(sizes)
        del self.items[count:]
        self.items += [None] * (count - len(self.items))
        self.sizes = sizes

    def copy(self) -> Array:
        if Array in set(map(type, self.items)):
            return Array(list(map(copied, self.items)), self.sizes)
        return Array(self.items.copy(), self.sizes)


def copied(value: Value) -> Value:
    """A value that can be stored apart from the original. An object stays the same object."""
    return value.copy() if type(value) is Array else value


def assignable(value: Value) -> Value:
    """What an assignment without `Set` stores."""
    if isinstance(value, Object):
        value = default_value(value)
    return value.copy() if type(value) is Array else value


def _sizes(bounds: Sequence[int]) -> tuple[int, ...]:
    sizes = tuple(bound + 1 for bound in bounds)
    if any(size < 0 for size in sizes) or math.prod(sizes) > _MOST_ITEMS:
        raise ScriptError(Code.OUT_OF_MEMORY)
    return sizes
