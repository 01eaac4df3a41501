"""Pickles a value for a machine that has none of our files, whatever a format has put in it."""

from collections.abc import Callable, Mapping
from functools import cache
from io import BytesIO
from pickle import Pickler, Unpickler
from typing import Any

from grader.core.scheduling.keys import plugin_key
from grader.model import Blob, MemoryBlob, PluginCode, as_blob


class Packed(Pickler):
    """`data` has the bytes of its blobs. It only names its `plugins`, which many jobs share."""

    def __init__(self, value: object) -> None:
        super().__init__(file := BytesIO())
        self.plugins: dict[str, PluginCode] = {}
        self._read = cache(Blob.read)  # every case may have the same large file, which goes once
        self.dump(value)
        self.data = file.getvalue()

    def persistent_id(self, part: object) -> bytes | str | None:
        if isinstance(part, PluginCode):
            self.plugins[name := plugin_key(part).hex()] = part
            return name
        return self._read(part) if isinstance(part, Blob) else None


class _Unpacker(Unpickler):
    blob: Callable[[bytes], Blob]
    plugins: Mapping[str, PluginCode]

    def persistent_load(self, part: bytes | str) -> Blob | PluginCode:
        return self.plugins[part] if isinstance(part, str) else self.blob(part)


def unpacked(
    data: bytes, plugins: Mapping[str, PluginCode], keep: Callable[[Blob], Blob] = as_blob
) -> Any:
    """The value again, with each of its blobs where `keep` puts it."""
    unpacker = _Unpacker(BytesIO(data))
    unpacker.blob, unpacker.plugins = cache(lambda each: keep(MemoryBlob(each))), plugins
    return unpacker.load()
