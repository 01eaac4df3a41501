"""The `FileSystemObject` itself."""

import ntpath
import os
from collections.abc import Callable

from ...errors import Code, ScriptError, Unsupported
from ...library.checks import within
from ...values.conversions import to_boolean, to_string
from ...values.native import Collection, NativeObject, member
from ...values.subtypes import Value
from ..console import Console
from ..streams import TextStream
from . import moving
from .disk import SYSTEM_FOLDER, TEMPORARY_FOLDER, WINDOWS_FOLDER, Disk, Place
from .items import Drive, File, Folder, create_folder
from .text_files import READING, create_text_file, open_text_file

_CONSOLE_NAMES = ("CON", "CON:", "CONIN$", "CONOUT$")
_SLASHES = "\\/"


class FileSystemObject(NativeObject):
    type_name = "FileSystemObject"
    lacks = ("GetFileVersion",)

    def __init__(self, disk: Disk, console: Console) -> None:
        self._disk, self._console = disk, console

    @member
    def open_text_file(
        self, path: Value, mode: Value = READING, create: Value = False, form: Value = 0
    ) -> TextStream:
        if to_string(path).upper() in _CONSOLE_NAMES:
            return self._console.stdin if mode == READING else self._console.stdout
        return open_text_file(self._disk, to_string(path), mode, create, form)

    @member
    def create_text_file(
        self, path: Value, overwrite: Value = True, is_unicode: Value = False
    ) -> TextStream:
        if to_string(path).upper() in _CONSOLE_NAMES:
            return self._console.stdout
        return create_text_file(self._disk, to_string(path), overwrite, is_unicode)

    @member
    def get_standard_stream(self, number: Value, is_unicode: Value = False) -> TextStream:
        console = self._console
        return (console.stdin, console.stdout, console.stderr)[within(number, 0, 2)]

    @member
    def get_file(self, path: Value) -> File:
        if not self.file_exists(path):
            raise ScriptError(Code.FILE_NOT_FOUND, to_string(path))
        return File(self._disk, self._disk.locate(to_string(path)))

    @member
    def get_folder(self, path: Value) -> Folder:
        return Folder(self._disk, self._disk.existing_folder(to_string(path)))

    @member
    def get_special_folder(self, number: Value) -> Folder:
        path = (WINDOWS_FOLDER, SYSTEM_FOLDER, TEMPORARY_FOLDER)[within(number, 0, 2)]
        return Folder(self._disk, self._disk.locate(path))

    @member
    def get_drive(self, name: Value) -> Drive:
        if not self.drive_exists(name):
            raise ScriptError(Code.NO_DEVICE, to_string(name))
        return Drive(self._disk, _drive(name))

    @member
    def drives(self) -> Collection:
        return Collection([Drive(self._disk, name) for name in self._disk.roots])

    @member
    def file_exists(self, path: Value) -> bool:
        return _finds(self._disk.existing_file, path)

    @member
    def folder_exists(self, path: Value) -> bool:
        standard = (WINDOWS_FOLDER.lower(), SYSTEM_FOLDER.lower())
        is_standard = self.get_absolute_path_name(path).lower() in standard
        return is_standard or _finds(self._disk.existing_folder, path)

    @member
    def drive_exists(self, name: Value) -> bool:
        return _drive(name) in self._disk.roots

    @member
    def create_folder(self, path: Value) -> Folder:
        return create_folder(self._disk, to_string(path))

    @member
    def copy_file(self, source: Value, destination: Value, overwrite: Value = True) -> None:
        paths = to_string(source), to_string(destination)
        moving.copy(self._disk, *paths, to_boolean(overwrite), folders=False)

    @member
    def copy_folder(self, source: Value, destination: Value, overwrite: Value = True) -> None:
        paths = to_string(source), to_string(destination)
        moving.copy(self._disk, *paths, to_boolean(overwrite), folders=True)

    @member
    def move_file(self, source: Value, destination: Value) -> None:
        moving.move(self._disk, to_string(source), to_string(destination), folders=False)

    @member
    def move_folder(self, source: Value, destination: Value) -> None:
        moving.move(self._disk, to_string(source), to_string(destination), folders=True)

    @member
    def delete_file(self, path: Value, force: Value = False) -> None:
        moving.delete(self._disk, to_string(path), to_boolean(force), folders=False)

    @member
    def delete_folder(self, path: Value, force: Value = False) -> None:
        moving.delete(self._disk, to_string(path), to_boolean(force), folders=True)

    # The rest work on a path's text, whether or not it exists.

    @member
    def get_absolute_path_name(self, path: Value) -> str:
        return self._disk.full_path(to_string(path))

    @member
    def build_path(self, path: Value, name: Value) -> str:
        start, end = to_string(path), to_string(name)
        if not (start and end):
            return start + end
        if start.endswith((":", *_SLASHES)):
            return start + (end if start.endswith(":") else end.removeprefix("\\"))
        return start + end if end[0] in _SLASHES else f"{start}\\{end}"

    @member
    def get_drive_name(self, path: Value) -> str:
        return ntpath.splitdrive(to_string(path))[0]

    @member
    def get_parent_folder_name(self, path: Value) -> str:
        folder, name = ntpath.split(to_string(path).rstrip(_SLASHES))
        return folder if name else ""

    @member
    def get_file_name(self, path: Value) -> str:
        return ntpath.basename(to_string(path).rstrip(_SLASHES))

    @member
    def get_base_name(self, path: Value) -> str:
        return self.get_file_name(path).rsplit(".", 1)[0]

    @member
    def get_extension_name(self, path: Value) -> str:
        _, dot, extension = self.get_file_name(path).rpartition(".")
        return extension if dot else ""

    @member
    def get_temp_name(self) -> str:
        return f"rad{os.urandom(3).hex()[:5].upper()}.tmp"


def _drive(name: Value) -> str:
    return to_string(name).rstrip(f":{_SLASHES}").upper() + ":"


def _finds(find: Callable[[str], Place], path: Value) -> bool:
    text = to_string(path)
    try:
        find(text)
    except Unsupported:
        raise
    except ScriptError:
        return False
    return True
