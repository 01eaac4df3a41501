"""The `WScript` object."""

import ntpath
import time
from collections.abc import Sequence

from ..errors import Quit
from ..values.conversions import to_boolean, to_int, to_long, to_string
from ..values.native import NativeObject, Stored, constant, member
from ..values.objects import Object, default_value
from ..values.subtypes import NULL, Long, Value
from .arguments import Arguments
from .com_objects import ComObjects
from .console import Console
from .files.disk import SYSTEM_FOLDER
from .streams import TextStream


class WScript(NativeObject):
    """The object through which a script reaches its host. `script` is the script's full path."""

    default = "name"
    lacks = ("ConnectObject", "DisconnectObject")

    name = constant("Windows Script Host")
    path = constant(SYSTEM_FOLDER)
    full_name = constant(f"{SYSTEM_FOLDER}\\cscript.exe")
    version = constant("5.8")
    build_version = constant(Long(16384))
    arguments = script_full_name = Stored()
    interactive = Stored(to_boolean)
    timeout = Stored(to_long)  # it is only remembered

    def __init__(
        self, console: Console, com_objects: ComObjects, script: str, arguments: Sequence[str]
    ) -> None:
        self._console, self._com_objects, self._script_full_name = console, com_objects, script
        self._arguments = Arguments(arguments)
        self._interactive, self._timeout = True, Long(0)

    @member
    def echo(self, *values: Value) -> None:
        self._console.stdout.write(" ".join(map(_echoed, values)) + "\r\n")

    @member
    def quit(self, status: Value = 0) -> None:
        raise Quit(to_int(status))

    @member
    def sleep(self, milliseconds: Value) -> None:
        self._console.flush()
        time.sleep(max(to_int(milliseconds), 0) / 1000)

    @member
    def create_object(self, name: Value, prefix: Value = "") -> Object:
        return self._com_objects.create_object(name)

    @member
    def get_object(self, path: Value, name: Value = "", prefix: Value = "") -> Object:
        return self._com_objects.get_object(path, name)

    @member
    def std_in(self) -> TextStream:
        return self._console.stdin

    @member
    def std_out(self) -> TextStream:
        return self._console.stdout

    @member
    def std_err(self) -> TextStream:
        return self._console.stderr

    @member
    def script_name(self) -> str:
        return ntpath.basename(self._script_full_name)

    @member
    def application(self) -> WScript:
        return self


def _echoed(value: Value) -> str:
    """`Echo` has its own words for Null and for the Booleans."""
    value = default_value(value)
    if value is NULL:
        return "null"
    return to_string(to_int(value) if type(value) is bool else value)
