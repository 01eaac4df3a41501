"""One script's run: its global names, and the loading of its code."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import chain, count
from traceback import walk_tb
from weakref import WeakValueDictionary

from ..errors import Code, ScriptError
from ..library import CONSTANTS, FUNCTIONS
from ..library.random_numbers import RandomNumbers
from ..library.regexp import RegExp
from ..translation.listing import identifier
from ..translation.scopes import Library
from ..translation.units import SCRIPT_FILE, Translation, translate
from ..values.conversions import to_string
from ..values.native import Function, NativeFunction
from ..values.objects import Callback, Object
from ..values.subtypes import Reference, Value
from .classes import Instance, InstanceWithTerminator, ScriptClass
from .frames import Frame
from .handling import Err, Handler
from .routines import Constant, NamedObject, Procedure, ReusedName
from .support import SUPPORT
from .variables import declared_value

_KEPT_TRANSLATIONS = 256


class Engine:
    """Translates and runs one script, with the host's `WScript` object and functions.

    `on_ignored` is called with each error that `On Error Resume Next` ignores, and with whatever
    ends a `Class_Terminate`.
    """

    def __init__(
        self,
        wscript: Object,
        functions: Mapping[str, Function],
        on_ignored: Callable[[BaseException], None],
    ) -> None:
        err, random = Err(), RandomNumbers()
        named = {"err": err, "wscript": wscript, "wsh": wscript}
        self._named = {name: NamedObject(name, value) for name, value in named.items()}
        self._globals = Frame({}, None)
        self._classes: dict[str, ScriptClass] = {}
        self._to_terminate: WeakValueDictionary[int, InstanceWithTerminator] = WeakValueDictionary()
        self._serial_numbers = count()
        self._on_ignored = on_ignored
        self._script_lines: list[int] = []
        self._translated = lru_cache(_KEPT_TRANSLATIONS)(self._translate)

        own = {"rnd": random.rnd, "randomize": random.randomize, "getref": self._get_ref}
        self._functions = {
            **FUNCTIONS,
            **{name: NativeFunction(each) for name, each in {**own, **functions}.items()},
            "eval": NativeFunction(self._eval, supplied=1),
            "execute": NativeFunction(self._execute, supplied=1),
            "executeglobal": NativeFunction(self._execute_global),
        }
        self._library_names = frozenset({*self._functions, *CONSTANTS})
        self._support = {
            **SUPPORT,
            **{f"builtin_{name}": each.function for name, each in self._functions.items()},
            "find": self._find,
            "new": self._new,
            "clear_error": err.clear,
            "new_handler": lambda: Handler(err, on_ignored),
        }

    def translate(self, text: str) -> Translation:
        """Compile the main script. Raises CompileError, or Unsupported."""
        library = Library(self._functions, CONSTANTS)
        return translate(text, library, is_main=True, is_expression=False)

    def run(self, script: Translation) -> None:
        self._script_lines = script.script_lines
        self._load(script, self._globals)

    def line_of(self, error: BaseException) -> int:
        """The line of the script at which an error arose."""
        line = 1
        for frame, number in walk_tb(error.__traceback__):
            if frame.f_code.co_filename == SCRIPT_FILE:
                line = self._script_lines[number - 1]
        return line

    def close(self) -> None:
        """End the objects that are left, from the oldest."""
        for instance in list(self._to_terminate.values()):
            instance.terminate()

    def _load(self, translation: Translation, frame: Frame) -> Value:
        """Declare a unit's names, and run the rest of it."""
        unit, script = translation.unit, translation.unit.script
        # With no built-ins of Python's, the code reaches nothing but what is listed here.
        namespace = {"__builtins__": self._support, **unit.values}
        exec(translation.code, namespace)
        functions = {procedure: namespace[name] for procedure, name in unit.functions.items()}
        for name, bounds in script.body.variables.items():
            if name not in frame.names or bounds is not None:
                frame.names.setdefault(name, [None])[0] = declared_value(bounds)
            namespace[identifier("global", name)] = frame.names[name]
        for name, value in script.body.constants.items():
            frame.names[name] = Constant(name, value)
        for name, procedure in script.procedures.items():
            self._define(name, functions[procedure])
        for name, declared in script.classes.items():
            self._classes[name] = ScriptClass(declared, functions)
        return namespace["main"](frame)

    def _define(self, name: str, function: Function) -> None:
        # Code that has found the old procedure must now reach the new one.
        if isinstance(old := self._globals.names.get(name), Procedure):
            old.function = function
        else:
            self._globals.names[name] = Procedure(name, function)

    def _find(self, frame: Frame | None, spelling: str, may_create: bool) -> Reference:
        """What an undeclared name stands for. A new variable is local to the code that asks."""
        name = spelling.lower()
        found = frame.get(name) if frame else None
        found = found or self._globals.get(name) or self._named.get(name)
        if found:
            return found
        if not may_create:
            raise ScriptError(Code.UNDEFINED_VARIABLE, spelling)
        function = self._functions.get(name)
        variable: Reference = ReusedName(spelling, function) if function else [None]
        return frame.names.setdefault(name, variable) if frame else variable

    def _new(self, spelling: str) -> Object:
        if spelling.lower() == "regexp":
            return RegExp()
        kind = self._classes.get(spelling.lower())
        if kind is None:
            raise ScriptError(Code.UNDEFINED_CLASS, spelling)
        instance: Instance
        if "class_terminate" in kind.own.readers:
            instance = InstanceWithTerminator(kind, self._on_ignored)
            self._to_terminate[next(self._serial_numbers)] = instance
        else:
            instance = Instance(kind)
        instance.run_event("class_initialize")
        return instance

    def _get_ref(self, name: Value) -> Callback:
        procedure = self._globals.get(_code(name).lower())
        if not isinstance(procedure, Procedure):
            raise ScriptError(Code.INVALID_ARGUMENT, "GetRef")
        return Callback(procedure.call)

    def _eval(self, frame: Frame | None, text: Value) -> Value:
        if not isinstance(text, str | Object):
            return text
        return self._run_text(_code(text), frame or self._globals, is_expression=True)

    def _execute(self, frame: Frame | None, text: Value) -> None:
        self._run_text(_code(text), frame or self._globals, is_expression=False)

    def _execute_global(self, text: Value) -> None:
        self._execute(self._globals, text)

    def _run_text(self, text: str, frame: Frame, *, is_expression: bool) -> Value:
        taken = self._library_names.intersection(chain(frame, self._globals))
        return self._load(self._translated(text, taken, is_expression), frame)

    def _translate(self, text: str, taken: frozenset[str], is_expression: bool) -> Translation:
        library = Library(self._functions, CONSTANTS, taken)
        return translate(text, library, is_main=False, is_expression=is_expression)


def _code(value: Value) -> str:
    if not isinstance(value, str | Object):
        raise ScriptError(Code.TYPE_MISMATCH)
    return to_string(value)
