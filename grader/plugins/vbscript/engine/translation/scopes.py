"""Works out what a name stands for, as far as that can be known before the script runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..syntax import nodes
from ..values.native import NativeFunction
from ..values.subtypes import Value
from .listing import identifier

NAMED_OBJECTS = ("err", "wscript", "wsh")


@dataclass
class Variable:
    """A name for which `code` gives a reference. Unless `is_plain`, that may be a `Routine`."""

    code: str
    is_plain: bool = True
    bounds: nodes.Bounds = None  # as it was declared


@dataclass
class Constant:
    value: Value


@dataclass
class Callee:
    """A function that the translation can call by its Python name."""

    code: str
    target: nodes.Procedure | NativeFunction


type Binding = Variable | Constant | Callee


@dataclass
class Library:
    """The built-in names. Those that are `taken` have been declared by other units."""

    functions: Mapping[str, NativeFunction]
    constants: Mapping[str, Value]
    taken: frozenset[str] = frozenset()


@dataclass
class Unit:
    """Text that is translated in one piece: a script, or what it gives to `Execute` or `Eval`."""

    script: nodes.Script
    library: Library
    is_closed: bool  # whether no other unit can declare a name
    functions: dict[nodes.Procedure, str] = field(default_factory=dict)  # their Python names
    values: dict[str, Value] = field(default_factory=dict)  # literals that Python cannot spell

    def code_for(self, value: Value) -> str:
        if value is None or type(value) in (bool, int, float, str):
            return repr(value)
        name = f"literal{len(self.values)}"
        self.values[name] = value
        return name

    def bind(self, name: str) -> Binding | None:
        script = self.script
        if name in script.body.variables:
            return Variable(identifier("global", name), bounds=script.body.variables[name])
        if name in script.body.constants:
            return Constant(script.body.constants[name])
        if procedure := script.procedures.get(name):
            return Callee(self.functions[procedure], procedure) if self.is_closed else None
        if name in self.library.taken:
            return None
        if function := self.library.functions.get(name):
            is_reused = name in script.assigned and not (script.is_explicit or function.supplied)
            return None if is_reused else Callee(identifier("builtin", name), function)
        if name in self.library.constants:
            return Constant(self.library.constants[name])
        return None


class Scope:
    """The names that one procedure sees, or the code outside any.

    `setup` collects the Python names that the code needs, each with its first value.
    """

    def __init__(
        self, unit: Unit, procedure: nodes.Procedure | None = None, owner: nodes.Class | None = None
    ) -> None:
        self.unit, self.procedure, self.owner = unit, procedure, owner
        self.setup: dict[str, str] = {}
        self.locals: set[str] = set()
        if procedure:
            self.locals.update(parameter.name for parameter in procedure.parameters)
            self.locals.update(procedure.body.variables)
            if procedure.returns:
                self.locals.add(procedure.name)

    def bind(self, name: nodes.Name, *, may_create: bool = False) -> Binding:
        """What a name stands for.

        `may_create` lets an undeclared name become a variable, despite `Option Explicit`.
        """
        return self._bind_inside(name) or self._bind_outside(name, may_create)

    def bind_call(self, name: nodes.Name) -> Binding:
        """What a name before parentheses stands for. A function's own is then not its result."""
        is_result = self.procedure and self.procedure.returns and name.key == self.procedure.name
        local = None if is_result else self._bind_inside(name)
        return local or self._bind_outside(name, may_create=False)

    def _bind_inside(self, name: nodes.Name) -> Binding | None:
        if self.procedure is None:
            return None
        body = self.procedure.body
        if name.key in self.locals:
            return Variable(identifier("local", name.key), bounds=body.variables.get(name.key))
        if name.key in body.constants:
            return Constant(body.constants[name.key])
        return None

    def _bind_outside(self, name: nodes.Name, may_create: bool) -> Binding:
        if self.owner and name.key in self.owner.fields:
            code = identifier("field", name.key)
            self.setup[code] = f"me.fields[{name.key!r}]"
            return Variable(code, bounds=self.owner.fields[name.key])
        if self.owner and name.key in self.owner.members:
            return Variable(f"me.own({name.key!r})", is_plain=False)
        return self.unit.bind(name.key) or self._undeclared(name, may_create)

    def _undeclared(self, name: nodes.Name, may_create: bool) -> Variable:
        """A name that is looked up when first reached, as only then is it known to be a global."""
        code = identifier("found", name.key)
        self.setup[code] = "None"
        creates = may_create or not self.unit.script.is_explicit
        lookup = f"({code} or ({code} := find(frame, {name.spelling!r}, {creates})))"
        is_routine = name.key in NAMED_OBJECTS or name.key in self.unit.library.functions
        return Variable(lookup, is_plain=self.unit.is_closed and not is_routine)
