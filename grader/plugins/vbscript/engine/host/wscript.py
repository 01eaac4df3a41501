"""The `WScript` object."""

import ntpath
import time
from collections.abc import Sequence

from ..errors import Quit
from ..values.conversions import to_boolean, to_int, to_string
from ..values.native import NativeObject, member, setter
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

    def __init__(
        self, console: Console, com_objects: ComObjects, script: str, arguments: Sequence[str]
    ) -> None:
        self._console, self._com_objects, self._script = console, com_objects, script
        self._arguments = Arguments(arguments)
        self._is_interactive, self._timeout = True, 0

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
    def arguments(self) -> Arguments:
        return self._arguments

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
        return ntpath.basename(self._script)

    @member
    def script_full_name(self) -> str:
        return self._script

    @member
    def application(self) -> "WScript":
        return self

    @member
    def name(self) -> str:
        return "Windows Script Host"

    @member
    def path(self) -> str:
        return SYSTEM_FOLDER

    @member
    def full_name(self) -> str:
        return f"{SYSTEM_FOLDER}\\cscript.exe"

    @member
    def version(self) -> str:
        return "5.8"

    @member
    def build_version(self) -> Long:
        return Long(16384)

    @member
    def interactive(self) -> bool:
        return self._is_interactive

    @setter
    def set_interactive(self, value: Value) -> None:
        self._is_interactive = to_boolean(value)

    @member
    def timeout(self) -> Long:
        return Long(self._timeout)

    @setter
    def set_timeout(self, seconds: Value) -> None:
        """It is only remembered."""
        self._timeout = to_int(seconds)


def _echoed(value: Value) -> str:
    """`Echo` has its own words for Null and for the Booleans."""
    value = default_value(value)
    if value is NULL:
        return "null"
    return to_string(to_int(value) if type(value) is bool else value)
