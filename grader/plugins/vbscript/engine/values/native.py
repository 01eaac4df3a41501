"""Functions and objects that are written in Python, and that a script may call."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from inspect import CO_VARARGS
from typing import ClassVar

from ..errors import Code, ScriptError, Unsupported
from .arrays import assignable
from .conversions import to_int
from .indexing import apply, assign_within
from .objects import Object
from .subtypes import MISSING, Arguments, Long, Value

Function = Callable[..., Value]


class NativeFunction:
    """A function with the number of arguments that it takes.

    Its first `supplied` parameters come from the engine, and not from the script.
    """

    def __init__(self, function: Function, supplied: int = 0) -> None:
        self.function, self.supplied = function, supplied
        self._defaults = function.__defaults__ or ()
        is_bound = hasattr(function, "__self__")
        named = function.__code__.co_argcount - supplied - is_bound
        self.least = named - len(self._defaults)
        self.most = sys.maxsize if function.__code__.co_flags & CO_VARARGS else named

    def takes(self, count: int) -> bool:
        return self.least <= count <= self.most

    def checked(self, name: str, values: list[Value]) -> list[Value]:
        """The script's arguments, with a default in place of each that it left out."""
        if not self.least <= len(values) <= self.most:
            raise ScriptError(Code.ARGUMENT_COUNT, name)
        for place, value in enumerate(values):
            if value is MISSING:
                if place < self.least:
                    raise ScriptError(Code.NOT_OPTIONAL, name)
                if place - self.least < len(self._defaults):
                    values[place] = self._defaults[place - self.least]
        return values


def member[F: Function](method: F) -> F:
    """Let a script call a method, or read it as a property, by its name less the underscores."""
    vars(method)["role"] = "member"
    return method


def setter[F: Function](method: F) -> F:
    """Let a script assign to the property `x` through a method `set_x`. The value comes last."""
    vars(method)["role"] = "setter"
    return method


def constant(value: Value) -> Function:
    """A property that is always the same."""
    return member(lambda _: value)


class Stored:
    """A property that is kept in the attribute of its name, after an underscore.

    A script may assign to it if there is a function to `convert` the value with.
    """

    def __init__(self, convert: Function | None = None) -> None:
        self._convert = convert

    def methods(self, name: str) -> Iterator[tuple[str, Function]]:
        field = f"_{name}"
        yield name, member(lambda owner: getattr(owner, field))
        if convert := self._convert:
            yield f"set_{name}", setter(lambda owner, value: setattr(owner, field, convert(value)))


def _member_name(method: str) -> str:
    """COM's number for an overload, as in `IndexOf_3`, keeps its underscore."""
    return re.sub(r"_(?!\d)", "", method)


class NativeObject(Object):
    """An object of which a script reaches the marked methods, and nothing else."""

    default: ClassVar[str] = ""
    """The name of its default member."""
    lacks: ClassVar[Sequence[str]] = ()
    """The members that it has on Windows, but not here."""
    _members: ClassVar[dict[str, NativeFunction]] = {}
    _setters: ClassVar[dict[str, NativeFunction]] = {}

    def __init_subclass__(cls) -> None:
        cls._members, cls._setters = dict(cls._members), dict(cls._setters)
        methods = dict(vars(cls))
        for name, declared in vars(cls).items():
            if isinstance(declared, Stored):
                methods.update(declared.methods(name))
        for name, method in methods.items():
            role = getattr(method, "role", None)
            if role == "member":
                cls._members[_member_name(name)] = NativeFunction(method, supplied=1)
            elif role == "setter":
                key = _member_name(name.removeprefix("set_"))
                cls._setters[key] = NativeFunction(method, supplied=1)

    def invoke(self, name: str, arguments: Arguments) -> Value:
        found = self._members.get(name or self.default)
        if found is None:
            raise self._absent(name)
        if arguments and found.most == 0 and name:  # they index its result, as in `m.SubMatches(0)`
            return apply(found.function(self), arguments)
        return found.function(self, *found.checked(name, [each[0] for each in arguments]))

    def assign(self, name: str, arguments: Arguments, value: Value, with_set: bool) -> None:
        if found := self._setters.get(name or self.default):
            values = [*(each[0] for each in arguments), value if with_set else assignable(value)]
            found.function(self, *found.checked(name, values))
        elif (name or self.default) not in self._members:
            raise self._absent(name)
        elif not arguments:
            raise ScriptError(Code.ARGUMENT_COUNT, name)
        elif self._members[name or self.default].most == 0:  # as in `rs.Fields("a") = 1`
            assign_within(self.invoke(name, ()), arguments, value, with_set)
        else:
            assign_within(self.invoke(name, arguments), (), value, with_set)

    def _absent(self, name: str) -> ScriptError:
        for spelt in self.lacks:
            if spelt.lower() == name:
                return Unsupported(f"{self.type_name}.{spelt}")
        return ScriptError(Code.NO_SUCH_MEMBER, name)


class Collection(NativeObject):
    """A list that a script can count and go through."""

    default = "item"

    def __init__(self, items: Sequence[Value]) -> None:
        self._items = items

    def each(self) -> Iterator[Value]:
        return iter(list(self._items))

    @member
    def count(self) -> Long:
        return Long(len(self._items))

    @member
    def item(self, index: Value) -> Value:
        place = to_int(index)
        if not 0 <= place < len(self._items):
            raise self._no_such_item()
        return self._items[place]

    def _no_such_item(self) -> ScriptError:
        return ScriptError(Code.INVALID_ARGUMENT)
