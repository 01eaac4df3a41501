"""What every object can be asked to do."""

from collections.abc import Callable, Iterator

from ..errors import Code, ScriptError
from .subtypes import Arguments, Value

DEFAULT = ""
"""The name of the member that an object stands for where none is named."""


class Object:
    """The base of every object that a script can hold.

    Members go by their names in lower case. Python's attributes are never looked up by them.
    """

    type_name = "Object"

    def invoke(self, name: str, arguments: Arguments) -> Value:
        """Call a method, or read a property."""
        raise ScriptError(Code.NO_SUCH_MEMBER, name)

    def assign(self, name: str, arguments: Arguments, value: Value, with_set: bool) -> None:
        """Give a property a value."""
        raise ScriptError(Code.NO_SUCH_MEMBER, name)

    def each(self) -> Iterator[Value]:
        """What `For Each` goes through."""
        raise ScriptError(Code.NOT_A_COLLECTION)


class Nothing(Object):
    type_name = "Nothing"

    def invoke(self, name: str, arguments: Arguments) -> Value:
        raise ScriptError(Code.OBJECT_REQUIRED if name else Code.OBJECT_NOT_SET, name)

    def assign(self, name: str, arguments: Arguments, value: Value, with_set: bool) -> None:
        self.invoke(name, arguments)


NOTHING = Nothing()


class Callback(Object):
    """What `GetRef` gives: a procedure, as an object's default member."""

    def __init__(self, call: Callable[[Arguments], Value]) -> None:
        self._call = call

    def invoke(self, name: str, arguments: Arguments) -> Value:
        return super().invoke(name, arguments) if name else self._call(arguments)


def default_value(value: Value) -> Value:
    """What an object stands for where a value is needed. Anything else stands for itself."""
    return default_value(value.invoke(DEFAULT, ())) if isinstance(value, Object) else value


def as_object(value: Value, subject: str = "") -> Object:
    if not isinstance(value, Object):
        raise ScriptError(Code.OBJECT_REQUIRED, subject)
    return value
