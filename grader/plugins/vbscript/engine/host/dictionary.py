"""`Scripting.Dictionary`."""

from collections.abc import Hashable, Iterator

from ..errors import Code, ScriptError
from ..library.checks import within
from ..values.arrays import Array, copied
from ..values.collation import fold
from ..values.conversions import to_double
from ..values.native import NativeObject, member, setter
from ..values.subtypes import Currency, Long, Value


class Dictionary(NativeObject):
    type_name = "Dictionary"
    default = "item"
    lacks = ("HashVal",)

    def __init__(self) -> None:
        self._pairs: dict[Hashable, tuple[Value, Value]] = {}
        self._compare_mode = 0

    def each(self) -> Iterator[Value]:
        """A key that is added on the way is reached, and one that is removed is not."""
        seen: set[Hashable] = set()
        while unseen := [identity for identity in self._pairs if identity not in seen]:
            seen.update(unseen)
            for identity in unseen:
                if identity in self._pairs:
                    yield self._pairs[identity][0]

    @member
    def add(self, key: Value, value: Value) -> None:
        if self.exists(key):
            raise ScriptError(Code.DUPLICATE_KEY)
        self._pairs[self._identity(key)] = key, copied(value)

    @member
    def exists(self, key: Value) -> bool:
        return self._identity(key) in self._pairs

    @member
    def item(self, key: Value) -> Value:
        """To read a missing key is to add it."""
        return copied(self._pairs.setdefault(self._identity(key), (key, None))[1])

    @setter
    def set_item(self, key: Value, value: Value) -> None:
        identity = self._identity(key)
        self._pairs[identity] = self._pairs.get(identity, (key,))[0], value

    @setter
    def set_key(self, old: Value, new: Value) -> None:
        """The item keeps its place in the order."""
        was, now = self._present(old), self._identity(new)
        if now != was and now in self._pairs:
            raise ScriptError(Code.DUPLICATE_KEY)
        self._pairs[was] = new, self._pairs[was][1]
        self._pairs = {self._identity(pair[0]): pair for pair in self._pairs.values()}

    @member
    def remove(self, key: Value) -> None:
        del self._pairs[self._present(key)]

    @member
    def remove_all(self) -> None:
        self._pairs.clear()

    @member
    def count(self) -> Long:
        return Long(len(self._pairs))

    @member
    def keys(self) -> Array:
        return Array.of(key for key, _ in self._pairs.values())

    @member
    def items(self) -> Array:
        return Array.of(copied(value) for _, value in self._pairs.values())

    @member
    def compare_mode(self) -> Long:
        return Long(self._compare_mode)

    @setter
    def set_compare_mode(self, mode: Value) -> None:
        if self._pairs:
            raise ScriptError(Code.INVALID_ARGUMENT)
        self._compare_mode = within(mode, 0)

    def _identity(self, key: Value) -> Hashable:
        """Equal numbers are one key whatever their subtypes, but 1 and "1" are two."""
        if isinstance(key, str):
            return fold(key) if self._compare_mode else key
        if isinstance(key, Array):
            raise ScriptError(Code.INVALID_ARGUMENT)
        if key is None:
            return ""
        identity: Hashable = to_double(key) if isinstance(key, bool | Currency) else key
        return identity

    def _present(self, key: Value) -> Hashable:
        if not self.exists(key):
            raise ScriptError(Code.ELEMENT_NOT_FOUND)
        return self._identity(key)
