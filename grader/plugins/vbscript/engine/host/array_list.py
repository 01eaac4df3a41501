"""`System.Collections.ArrayList`, as a script sees it through COM.

Of each overloaded method, COM gives the plain name to one form and numbers the others.
"""

from collections.abc import Iterable, Iterator
from numbers import Number

from ..errors import Code, ScriptError
from ..library.variants import type_name
from ..values.arrays import Array, copied
from ..values.collation import sorting_key
from ..values.conversions import to_int
from ..values.native import Collection, constant, member, setter
from ..values.subtypes import Long, Value

_SOURCE = "mscorlib"
_OUT_OF_RANGE = -0x7FECEAFE, "Index was out of range."
_NOT_COMPARABLE = -0x7FECEAF7, "Failed to compare two elements in the array."
_CHANGED = -0x7FECEAF7, "Collection was modified; enumeration operation may not execute."


class ArrayList(Collection):
    type_name = "ArrayList"
    lacks = (
        *("BinarySearch", "BinarySearch_2", "BinarySearch_3", "CopyTo", "CopyTo_2", "CopyTo_3"),
        *("GetEnumerator", "GetHashCode", "GetType", "IndexOf_2", "LastIndexOf_2", "LastIndexOf_3"),
        *("Reverse_2", "SetRange", "Sort_2", "Sort_3", "SyncRoot", "ToArray_2"),
        *("Equals", "GetEnumerator_2", "IsFixedSize", "IsReadOnly", "IsSynchronized"),
    )
    _items: list[Value]

    to_string = constant("System.Collections.ArrayList")

    def __init__(self, items: Iterable[Value] = ()) -> None:
        super().__init__(list(items))
        self._capacity = 0

    def each(self) -> Iterator[Value]:
        count = len(self._items)
        for place in range(count):
            yield self._items[place]
            if len(self._items) != count:
                raise _error(_CHANGED)

    @member
    def item(self, index: Value) -> Value:
        return copied(super().item(index))

    @setter
    def set_item(self, index: Value, value: Value) -> None:
        self._items[self._span(index, 1).start] = value

    @member
    def add(self, value: Value) -> Long:
        self._items.append(copied(value))
        return Long(len(self._items) - 1)

    @member
    def add_range(self, other: Value) -> None:
        self.insert_range(len(self._items), other)

    @member
    def insert(self, index: Value, value: Value) -> None:
        self._items[self._span(index, 0)] = [copied(value)]

    @member
    def insert_range(self, index: Value, other: Value) -> None:
        if not isinstance(other, ArrayList):
            raise ScriptError(Code.INVALID_ARGUMENT, source=_SOURCE)
        self._items[self._span(index, 0)] = other.to_array().items

    @member
    def remove(self, value: Value) -> None:
        if (place := self.index_of(value)) >= 0:
            del self._items[place]

    @member
    def remove_at(self, index: Value) -> None:
        self.remove_range(index, 1)

    @member
    def remove_range(self, index: Value, count: Value) -> None:
        del self._items[self._span(index, count)]

    @member
    def clear(self) -> None:
        self._items.clear()

    @member
    def contains(self, value: Value) -> bool:
        return self.index_of(value) >= 0

    @member
    def index_of(self, value: Value, start: Value = 0) -> Long:
        return self._first_match(value, range(self._span(start, 0).start, len(self._items)))

    @member
    def index_of_3(self, value: Value) -> Long:
        return self.index_of(value)

    @member
    def last_index_of(self, value: Value) -> Long:
        return self._first_match(value, reversed(range(len(self._items))))

    @member
    def sort(self) -> None:
        """Only values of one subtype can be compared. Empty comes before them all."""
        values = [item for item in self._items if item is not None]
        kinds = set(map(type_name, values))
        is_simple = all(isinstance(value, str | Number) for value in values)
        if len(values) > 1 and (len(kinds) > 1 or not is_simple):
            raise _error(_NOT_COMPARABLE)
        values.sort(key=sorting_key if kinds == {"String"} else None)
        self._items[:] = [None] * (len(self._items) - len(values)) + values

    @member
    def reverse(self) -> None:
        self._items.reverse()

    @member
    def to_array(self) -> Array:
        return Array.of(map(copied, self._items))

    @member
    def clone(self) -> ArrayList:
        return ArrayList(self._items)

    @member
    def get_range(self, index: Value, count: Value) -> ArrayList:
        return ArrayList(self._items[self._span(index, count)])

    @member
    def capacity(self) -> Long:
        while self._capacity < len(self._items):
            self._capacity = max(2 * self._capacity, 4)
        return Long(self._capacity)

    @setter
    def set_capacity(self, value: Value) -> None:
        if to_int(value) < len(self._items):
            raise _error(_OUT_OF_RANGE)
        self._capacity = to_int(value)

    @member
    def trim_to_size(self) -> None:
        self._capacity = len(self._items)

    def _first_match(self, value: Value, places: Iterable[int]) -> Long:
        """To .NET, an Integer never equals a Long."""
        items = self._items
        matches = (at for at in places if items[at] == value and type(items[at]) is type(value))
        return Long(next(matches, -1))

    def _span(self, index: Value, count: Value) -> slice:
        start, length = to_int(index), to_int(count)
        if not 0 <= start <= start + length <= len(self._items):
            raise _error(_OUT_OF_RANGE)
        return slice(start, start + length)

    def _no_such_item(self) -> ScriptError:
        return _error(_OUT_OF_RANGE)


def _error(fault: tuple[int, str]) -> ScriptError:
    number, description = fault
    return ScriptError(number, description=description, source=_SOURCE)
