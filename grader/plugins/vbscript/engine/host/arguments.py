"""`WScript.Arguments`."""

from collections.abc import Sequence

from ..errors import Code, ScriptError
from ..values.conversions import to_string
from ..values.native import Collection, member
from ..values.subtypes import Long, Value


class ArgumentList(Collection):
    @member
    def length(self) -> Long:
        return self.count()

    def _no_such_item(self) -> ScriptError:
        return ScriptError(Code.SUBSCRIPT)


class NamedArguments(ArgumentList):
    """Those of the form `/name` or `/name:value`. `For Each` gives their names."""

    def __init__(self, words: Sequence[str]) -> None:
        self._values: dict[str, str | None] = {}
        names = []
        for word in words:
            name, colon, value = word.removeprefix("/").partition(":")
            names.append(name)
            self._values.setdefault(name.lower(), value if colon else None)
        super().__init__(names)

    @member
    def item(self, name: Value) -> str | None:
        return self._values.get(to_string(name).lower())

    @member
    def exists(self, name: Value) -> bool:
        return to_string(name).lower() in self._values


class Arguments(ArgumentList):
    lacks = ("ShowUsage",)

    @member
    def named(self) -> NamedArguments:
        return NamedArguments([word for word in self._items if word.startswith("/")])

    @member
    def unnamed(self) -> ArgumentList:
        return ArgumentList([word for word in self._items if not word.startswith("/")])
