"""A script's own classes, and their instances."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..errors import Code, Quit, ScriptError
from ..syntax import nodes
from ..values.arrays import Array, assignable, copied
from ..values.indexing import apply, assign_within
from ..values.native import Function
from ..values.objects import DEFAULT, Object
from ..values.subtypes import Arguments, Reference, Value
from .routines import Routine
from .variables import declared_value


class Method(NamedTuple):
    function: Function  # it takes the instance first
    parameter_count: int
    is_property: bool


class Methods:
    """The procedures of a class that some code may call, by how they are used."""

    def __init__(self) -> None:
        self.readers: dict[str, Method] = {}  # Subs and Functions too
        self.let_accessors: dict[str, Method] = {}
        self.set_accessors: dict[str, Method] = {}

    def add(self, name: str, declared: nodes.Procedure, function: Function) -> None:
        writers = {"let": self.let_accessors, "set": self.set_accessors}
        table = writers.get(declared.kind, self.readers)
        is_property = declared.kind not in ("sub", "function")
        table[name] = Method(function, len(declared.parameters), is_property)

    def has(self, name: str) -> bool:
        return name in self.readers or name in self.let_accessors or name in self.set_accessors


class ScriptClass:
    def __init__(
        self, declared: nodes.Class, functions: Mapping[nodes.Procedure, Function]
    ) -> None:
        self.declared = declared
        self.own, self.public = Methods(), Methods()
        defaults = {method.name for method in declared.procedures if method.is_default}
        for method in declared.procedures:
            self.own.add(method.name, method, functions[method])
            if method.is_public:
                self.public.add(method.name, method, functions[method])
            if method.is_public and method.name in defaults:
                self.public.add(DEFAULT, method, functions[method])


class Instance(Object):
    def __init__(self, kind: ScriptClass) -> None:
        self.kind, self.type_name = kind, kind.declared.spelling
        self.fields: dict[str, Reference] = {
            name: [declared_value(bounds)] for name, bounds in kind.declared.fields.items()
        }

    def run_event(self, name: str) -> None:
        if method := self.kind.own.readers.get(name):
            method.function(self)

    def own(self, name: str) -> OwnMember:
        """A method or property as the class's own code sees it, private or not."""
        return OwnMember(name, self)

    def invoke(self, name: str, arguments: Arguments) -> Value:
        if name not in self.kind.declared.public_fields:
            return self.call_method(self.kind.public, name, arguments)
        return apply(self._indexable(name), arguments) if arguments else self.fields[name][0]

    def assign(self, name: str, arguments: Arguments, value: Value, with_set: bool) -> None:
        if name not in self.kind.declared.public_fields:
            self.assign_property(self.kind.public, name, arguments, value, with_set)
        elif arguments:
            assign_within(self._indexable(name), arguments, value, with_set)
        else:
            self.fields[name][0] = value if with_set else assignable(value)

    def call_method(self, methods: Methods, name: str, arguments: Arguments) -> Value:
        method = methods.readers.get(name)
        if method is None:
            raise _unusable(methods, name)
        if len(arguments) == method.parameter_count:
            return method.function(self, *arguments)
        if method.is_property and not method.parameter_count:
            result = method.function(self)
            if isinstance(result, Array | Object):
                return apply(result, arguments)
        raise ScriptError(Code.ARGUMENT_COUNT, name)

    def assign_property(
        self, methods: Methods, name: str, arguments: Arguments, value: Value, with_set: bool
    ) -> None:
        method = (methods.set_accessors if with_set else methods.let_accessors).get(name)
        reader = methods.readers.get(name)
        if method and len(arguments) + 1 == method.parameter_count:
            method.function(self, *arguments, [copied(value)])
        elif arguments and reader and reader.is_property and not reader.parameter_count:
            assign_within(reader.function(self), arguments, value, with_set)
        else:
            raise ScriptError(Code.ARGUMENT_COUNT if method else Code.NO_SUCH_MEMBER, name)

    def _indexable(self, name: str) -> Value:
        value = self.fields[name][0]
        if not isinstance(value, Array | Object):
            raise ScriptError(Code.NO_SUCH_MEMBER, name)
        return value


class InstanceWithTerminator(Instance):
    """An instance whose class has a `Class_Terminate`.

    Python counts references as VBScript does, so that runs at the same moment as on Windows.
    """

    def __init__(self, kind: ScriptClass, on_ignored: Callable[[BaseException], None]) -> None:
        self._has_ended = True  # until it has its fields
        super().__init__(kind)
        self._has_ended, self._on_ignored = False, on_ignored

    def terminate(self) -> None:
        if self._has_ended:
            return
        self._has_ended = True
        try:
            self.run_event("class_terminate")
        except (Exception, Quit) as error:  # there is no caller for it to go to
            self._on_ignored(error)

    def __del__(self) -> None:
        self.terminate()


class OwnMember(Routine):
    def __init__(self, name: str, instance: Instance) -> None:
        super().__init__(name)
        self._instance = instance

    def call(self, arguments: Arguments) -> Value:
        return self._instance.call_method(self._instance.kind.own, self.name, arguments)

    def assign(self, arguments: Arguments, value: Value, with_set: bool) -> None:
        methods = self._instance.kind.own
        self._instance.assign_property(methods, self.name, arguments, value, with_set)


def _unusable(methods: Methods, name: str) -> ScriptError:
    return ScriptError(Code.ARGUMENT_COUNT if methods.has(name) else Code.NO_SUCH_MEMBER, name)
