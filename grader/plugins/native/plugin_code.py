"""Gathers an event's `plugin.py` with every file in its folder, since it could read any of them."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.files.reading import MAX_DATA, as_reason, blamed_on_file, check_file, find, is_tools_own
from grader.model import MIB, Blob, FileBlob, MemoryBlob, PluginCode

_PROGRAM_MARKS = (b"#!", b"\x7fELF")


def read_plugin_code(folder: Path, *, in_pack: bool) -> PluginCode | None:
    plugin = find(folder, "plugin.py")
    if plugin is None:
        return None
    with blamed_on_file(plugin):
        check_file(plugin, MAX_DATA)
    files, executables, modified = {}, set(), {}
    for path in _files_in(folder, frozenset()):
        name = path.relative_to(folder).as_posix()
        with blamed_on_file(path), as_reason():
            modified[name] = path.stat().st_mtime_ns
            files[name] = _blob(path)
        if in_pack:
            _restore_mode(path, files[name])
        if path.stat().st_mode & 0o100:
            executables.add(name)
    return PluginCode(plugin.absolute(), files, frozenset(executables), modified)


def _files_in(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    """Links are followed, as the plugin would follow them, but not round in a circle."""
    real = folder.resolve()
    if any(each.is_relative_to(real) for each in above):
        return
    for name in sorted(os.listdir(folder)):  # noqa: PTH208 (names sort faster than paths)
        path = folder / name
        if is_tools_own(name):
            continue
        if path.is_dir():
            yield from _files_in(path, above | {real})
        elif path.is_file():
            yield path


def _blob(path: Path) -> Blob:
    """A small file is read now, so that a plugin may go on to write to it, as to a log."""
    check_file(path, MAX_DATA)
    return MemoryBlob(path.read_bytes()) if path.stat().st_size < MIB else FileBlob(path)


def _restore_mode(path: Path, data: Blob) -> None:
    """Many unzip tools drop the mode, and a judge could then not run its own program."""
    if next(data.chunks(), b"").startswith(_PROGRAM_MARKS) and not os.access(path, os.X_OK):
        with suppress(OSError):
            path.chmod(0o755)
