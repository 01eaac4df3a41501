"""Opens a file as a `TextStream`, in Windows-1252 or in UTF-16."""

import codecs
from io import FileIO

from ...errors import Code, ScriptError
from ...values import code_page
from ...values.conversions import to_boolean, to_int
from ...values.subtypes import Value, bytes_of, string_of
from ..streams import TextStream
from .disk import Disk, Place, real_errors

READING, WRITING, APPENDING = 1, 2, 8
UNICODE, BY_ITS_MARK = -1, -2


def open_text_file(disk: Disk, path: str, mode: Value, create: Value, form: Value) -> TextStream:
    mode, form = to_int(mode), to_int(form)
    if mode not in (READING, WRITING, APPENDING):
        raise ScriptError(Code.INVALID_ARGUMENT)
    place = disk.locate(path)
    if place.real.is_dir():
        raise ScriptError(Code.PERMISSION_DENIED, path)
    if not to_boolean(create):
        disk.existing_file(path)
    with real_errors(path):
        if not place.real.exists():
            place.real.touch()
        return _reader(place, form) if mode == READING else _writer(place, mode, form)


def create_text_file(disk: Disk, path: str, overwrite: Value, is_unicode: Value) -> TextStream:
    if not to_boolean(overwrite) and disk.locate(path).real.exists():
        raise ScriptError(Code.FILE_EXISTS, path)
    return open_text_file(disk, path, WRITING, True, UNICODE if to_boolean(is_unicode) else 0)


def _reader(place: Place, form: int) -> TextStream:
    data = place.real.read_bytes()
    if form == UNICODE:
        text = string_of(data.removeprefix(codecs.BOM_UTF16_LE))
    else:
        text = code_page.decode_file(data) if form == BY_ITS_MARK else code_page.decode(data)
    unread = [text]
    return TextStream(more=lambda: unread.pop() if unread else "")


def _writer(place: Place, mode: int, form: int) -> TextStream:
    # It is closed when the stream lets go of it. With no buffer, its size is always up to date.
    file = FileIO(place.real, "a" if mode == APPENDING else "w")
    if form == UNICODE and file.tell() == 0:
        file.write(codecs.BOM_UTF16_LE)

    def emit(text: str) -> None:
        try:
            data = bytes_of(text) if form == UNICODE else code_page.encode(text, "strict")
        except UnicodeError:
            raise ScriptError(Code.INVALID_ARGUMENT) from None
        with real_errors(place.path):
            while data:
                data = data[file.write(data) :]

    return TextStream(emit=emit)
