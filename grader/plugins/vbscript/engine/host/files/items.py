"""The `File`, `Folder` and `Drive` objects."""

import ntpath
import os
from collections.abc import Sequence
from datetime import datetime

from ...errors import Code, ScriptError, Unsupported
from ...values.conversions import to_boolean, to_int, to_string
from ...values.date_text import from_datetime
from ...values.native import Collection, NativeObject, Stored, constant, member, setter
from ...values.objects import NOTHING, Object
from ...values.subtypes import Date, Long, Value, long_or_double
from ..streams import TextStream
from . import moving
from .disk import Disk, Place, real_errors
from .text_files import READING, create_text_file, open_text_file

_READ_ONLY, _DIRECTORY, _ARCHIVE = 1, 16, 32
_FIXED_DISK = 2


class Drive(NativeObject):
    type_name = "Drive"
    default = "path"
    lacks = (
        *("AvailableSpace", "FileSystem", "FreeSpace", "SerialNumber", "ShareName", "TotalSize"),
        "VolumeName",
    )

    path = Stored()
    drive_type = constant(Long(_FIXED_DISK))
    is_ready = constant(True)

    def __init__(self, disk: Disk, path: str) -> None:
        self._disk, self._path = disk, path

    @member
    def drive_letter(self) -> str:
        return self._path[0]

    @member
    def root_folder(self) -> Folder:
        return Folder(self._disk, self._disk.locate(f"{self._path}\\"))


class Item(NativeObject):
    """What a file and a folder have in common."""

    default = "path"
    lacks = ("ShortName", "ShortPath")
    _is_folder: bool

    def __init__(self, disk: Disk, place: Place) -> None:
        self._disk, self._place = disk, place

    @member
    def path(self) -> str:
        return self._place.path

    @member
    def name(self) -> str:
        return self._place.name

    @setter
    def set_name(self, name: Value) -> None:
        self.move(ntpath.join(ntpath.dirname(self.path()), to_string(name)))

    @member
    def drive(self) -> Drive:
        return Drive(self._disk, self.path()[:2])

    @member
    def parent_folder(self) -> Object:
        if not self.name():
            return NOTHING
        return Folder(self._disk, self._disk.locate(ntpath.dirname(self.path())))

    @member
    def size(self) -> Value:
        return long_or_double(self._bytes_in(self._place))

    @member
    def date_created(self) -> Date:
        """Linux lets no one set the time of a file's making, so this is that of its last change."""
        return self.date_last_modified()

    @member
    def date_last_modified(self) -> Date:
        return from_datetime(datetime.fromtimestamp(_status(self._place).st_mtime))

    @member
    def date_last_accessed(self) -> Date:
        return from_datetime(datetime.fromtimestamp(_status(self._place).st_atime))

    @member
    def attributes(self) -> Long:
        kind = _DIRECTORY if self._is_folder else _ARCHIVE
        return Long(kind | _READ_ONLY if self._place.is_read_only else kind)

    @setter
    def set_attributes(self, value: Value) -> None:
        bits = to_int(value)
        if bits & ~(_READ_ONLY | _DIRECTORY | _ARCHIVE):
            raise Unsupported("a change to the hidden or system attribute")
        if not self._is_folder:
            with real_errors(self.path()):
                self._place.real.chmod(0o444 if bits & _READ_ONLY else 0o644)

    @member
    def copy(self, destination: Value, overwrite: Value = True) -> None:
        path, may_overwrite = to_string(destination), to_boolean(overwrite)
        moving.copy(self._disk, self.path(), path, may_overwrite, folders=self._is_folder)

    @member
    def move(self, destination: Value) -> None:
        path = to_string(destination)
        self._place = moving.move(self._disk, self.path(), path, folders=self._is_folder)

    @member
    def delete(self, force: Value = False) -> None:
        moving.delete(self._disk, self.path(), to_boolean(force), folders=self._is_folder)

    def _bytes_in(self, place: Place) -> int:
        if place.real.is_dir():
            return sum(map(self._bytes_in, self._disk.children(place)))
        return _status(place).st_size


class File(Item):
    type_name = "File"
    _is_folder = False

    @member
    def type(self) -> str:
        extension = ntpath.splitext(self.name())[1][1:].upper()
        known = {"TXT": "Text Document", "LOG": "Text Document", "VBS": "VBScript Script File"}
        return known.get(extension, f"{extension} File".lstrip())

    @member
    def open_as_text_stream(self, mode: Value = READING, form: Value = 0) -> TextStream:
        return open_text_file(self._disk, self.path(), mode, False, form)


class Folder(Item):
    type_name = "Folder"
    _is_folder = True

    type = constant("File folder")

    @member
    def is_root_folder(self) -> bool:
        return not self.name()

    @member
    def files(self) -> Files:
        places = self._disk.children(self._place)
        return Files([File(self._disk, place) for place in places if not place.real.is_dir()])

    @member
    def sub_folders(self) -> Folders:
        return Folders(self._disk, self._place)

    @member
    def create_text_file(
        self, name: Value, overwrite: Value = True, is_unicode: Value = False
    ) -> TextStream:
        path = ntpath.join(self.path(), to_string(name))
        return create_text_file(self._disk, path, overwrite, is_unicode)


class Files(Collection):
    """Its items go by their names, and not by their numbers."""

    type_name = "Files"
    _absent_code = Code.FILE_NOT_FOUND
    _items: Sequence[Item]

    @member
    def item(self, name: Value) -> Item:
        if not isinstance(name, str):
            raise ScriptError(Code.INVALID_ARGUMENT)
        for item in self._items:
            if item.name().casefold() == name.casefold():
                return item
        raise ScriptError(self._absent_code, name)


class Folders(Files):
    type_name = "Folders"
    _absent_code = Code.PATH_NOT_FOUND

    def __init__(self, disk: Disk, parent: Place) -> None:
        super().__init__(
            [Folder(disk, each) for each in disk.children(parent) if each.real.is_dir()]
        )
        self._disk, self._parent = disk, parent

    @member
    def add(self, name: Value) -> Folder:
        return create_folder(self._disk, ntpath.join(self._parent.path, to_string(name)))


def create_folder(disk: Disk, path: str) -> Folder:
    place = disk.locate(path)
    with real_errors(path):
        place.real.mkdir()
    return Folder(disk, place)


def _status(place: Place) -> os.stat_result:
    with real_errors(place.path):
        return place.real.stat()
