"""What a name can stand for, other than a variable."""

from ..errors import Code, ScriptError
from ..values.arrays import Array, copied
from ..values.indexing import apply, assign_within, refer_within
from ..values.native import Function, NativeFunction
from ..values.objects import Object
from ..values.subtypes import MISSING, Arguments, Reference, Value


class Routine:
    """Something callable that stands in for a variable. To read it is to call it with nothing."""

    def __init__(self, name: str) -> None:
        self.name = name

    def call(self, arguments: Arguments) -> Value:
        raise NotImplementedError

    def assign(self, arguments: Arguments, value: Value, with_set: bool) -> None:
        raise ScriptError(Code.ILLEGAL_ASSIGNMENT, self.name)

    def __getitem__(self, _: int) -> Value:
        return self.call(())

    def __setitem__(self, _: int, value: Value) -> None:
        self.assign((), value, isinstance(value, Object))


class Procedure(Routine):
    """A script's own Sub or Function. `Execute` can give it another `function`."""

    def __init__(self, name: str, function: Function) -> None:
        super().__init__(name)
        self.function = function

    def call(self, arguments: Arguments) -> Value:
        if len(arguments) != self.function.__code__.co_argcount:
            raise ScriptError(Code.ARGUMENT_COUNT, self.name)
        return self.function(*arguments)


class Constant(Routine):
    def __init__(self, name: str, value: Value) -> None:
        super().__init__(name)
        self._value = value

    def call(self, arguments: Arguments) -> Value:
        return apply(self._value, arguments, self.name) if arguments else self._value


class NamedObject(Constant):
    """A built-in object, such as `Err`. An assignment to it goes to its default member."""

    def assign(self, arguments: Arguments, value: Value, with_set: bool) -> None:
        if with_set:
            raise ScriptError(Code.ILLEGAL_ASSIGNMENT, self.name)
        assign_within(self._value, arguments, value, with_set)


class ReusedName(Routine):
    """A built-in function's name that a script uses as a variable too, without declaring it.

    `year = Year(Now)` works, and so does `month(1)` once `month` holds an array.
    """

    def __init__(self, name: str, function: NativeFunction) -> None:
        super().__init__(name)
        self._function = function
        self._value: Value = None if function.least else MISSING

    def call(self, arguments: Arguments) -> Value:
        if not arguments and self._value is not MISSING:
            return self._value
        if isinstance(self._value, Array | Object):
            return apply(self._value, arguments, self.name)
        values = self._function.checked(self.name, [each[0] for each in arguments])
        return self._function.function(*values)

    def assign(self, arguments: Arguments, value: Value, with_set: bool) -> None:
        if arguments:
            assign_within(self._value, arguments, value, with_set, self.name)
        else:
            self._value = value


def call(named: Reference, arguments: Arguments, spelling: str) -> Value:
    """The value of `name(arguments)`."""
    if isinstance(named, Routine):
        return named.call(arguments)
    target = named[0]
    if type(target) is Array:
        return target.items[target.offset(arguments)]
    return apply(target, arguments, spelling)


def refer_to_call(named: Reference, arguments: Arguments, spelling: str) -> Reference:
    if isinstance(named, Routine):
        return [copied(named.call(arguments))]
    return refer_within(named[0], arguments, spelling)


def assign_to_call(
    value: Value, with_set: bool, named: Reference, spelling: str, arguments: Arguments
) -> None:
    if isinstance(named, Routine):
        named.assign(arguments, value, with_set)
    else:
        assign_within(named[0], arguments, value, with_set, spelling)


def as_argument(named: Reference) -> Reference:
    return [copied(named[0])] if isinstance(named, Routine) else named
