"""`WScript.Shell`, with the environment of a plain Windows machine. It starts no programs."""

import re
from collections.abc import Iterator

from ..errors import Code, ScriptError
from ..values.conversions import to_string
from ..values.native import NativeObject, member, setter
from ..values.subtypes import Long, Value
from .console import Console
from .files.disk import SYSTEM_FOLDER, TEMPORARY_FOLDER, WINDOWS_FOLDER, Disk

_OF_THE_USER = {"TEMP": TEMPORARY_FOLDER, "TMP": TEMPORARY_FOLDER}
_OF_THE_SYSTEM = {
    "ComSpec": f"{SYSTEM_FOLDER}\\cmd.exe",
    "NUMBER_OF_PROCESSORS": "1",
    "ONLINE_JUDGE": "1",
    "OS": "Windows_NT",
    "Path": f"{SYSTEM_FOLDER};{WINDOWS_FOLDER}",
    "PATHEXT": ".COM;.EXE;.BAT;.CMD;.VBS;.VBE;.JS;.JSE;.WSF;.WSH",
    "PROCESSOR_ARCHITECTURE": "x86",
    "windir": WINDOWS_FOLDER,
    **_OF_THE_USER,
}
_OF_THE_PROCESS = {
    "COMPUTERNAME": "COMPUTER",
    "USERDOMAIN": "COMPUTER",
    "USERNAME": "user",
    "HOMEDRIVE": "C:",
    "HOMEPATH": "\\Temp",
    "USERPROFILE": TEMPORARY_FOLDER,
    "ProgramFiles": "C:\\Program Files",
    "SystemDrive": "C:",
    "SystemRoot": WINDOWS_FOLDER,
    **_OF_THE_SYSTEM,
}


class Environment(NativeObject):
    type_name = "IWshEnvironment"
    default = "item"

    def __init__(self, variables: dict[str, str]) -> None:
        self._variables = {name.upper(): (name, value) for name, value in variables.items()}

    def each(self) -> Iterator[str]:
        return iter([f"{name}={value}" for _, (name, value) in sorted(self._variables.items())])

    @member
    def item(self, name: Value) -> str:
        return self._variables.get(to_string(name).upper(), ("", ""))[1]

    @setter
    def set_item(self, name: Value, value: Value) -> None:
        self._variables[to_string(name).upper()] = to_string(name), to_string(value)

    @member
    def remove(self, name: Value) -> None:
        self._variables.pop(to_string(name).upper(), None)

    @member
    def count(self) -> Long:
        return Long(len(self._variables))

    @member
    def length(self) -> Long:
        return self.count()


def new_environments() -> dict[str, Environment]:
    """The four environments by their names. All of a script's shells share them."""
    return {
        "system": Environment(_OF_THE_SYSTEM),
        "user": Environment(_OF_THE_USER),
        "volatile": Environment({}),
        "process": Environment(_OF_THE_PROCESS),
    }


class Shell(NativeObject):
    type_name = "WshShell"
    lacks = (
        *("AppActivate", "CreateShortcut", "Exec", "LogEvent", "RegDelete", "RegRead", "RegWrite"),
        *("Run", "SendKeys", "SpecialFolders"),
    )

    def __init__(self, console: Console, disk: Disk, environments: dict[str, Environment]) -> None:
        self._console, self._disk, self._environments = console, disk, environments

    @member
    def environment(self, kind: Value = "system") -> Environment:
        if to_string(kind).lower() not in self._environments:
            raise ScriptError(Code.INVALID_ARGUMENT)
        return self._environments[to_string(kind).lower()]

    @member
    def expand_environment_strings(self, text: Value) -> str:
        process = self._environments["process"]
        return re.sub("%([^%]+)%", lambda name: process.item(name[1]) or name[0], to_string(text))

    @member
    def current_directory(self) -> str:
        return self._disk.current_folder

    @setter
    def set_current_directory(self, path: Value) -> None:
        self._disk.current_folder = self._disk.existing_folder(to_string(path)).path

    @member
    def popup(self, text: Value, seconds: Value = 0, title: Value = "", kind: Value = 0) -> Long:
        return self._console.message_box(text)
