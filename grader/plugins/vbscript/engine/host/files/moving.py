"""Copies, moves and deletes files and folders."""

import ntpath
import shutil
from collections.abc import Iterator

from ...errors import Code, ScriptError
from .disk import Disk, Place, has_wildcards, real_errors


def copy(disk: Disk, source: str, destination: str, overwrite: bool, *, folders: bool) -> None:
    for old, new in _pairs(disk, source, destination, folders):
        if new.real.exists() and not overwrite:
            raise ScriptError(Code.FILE_EXISTS, new.path)
        with real_errors(new.path):
            _copy(disk, old, new)


def _copy(disk: Disk, old: Place, new: Place) -> None:
    if old.real.is_file():
        shutil.copyfile(old.real, new.real)
        shutil.copystat(old.real, new.real)
        return
    new.real.mkdir(exist_ok=True)
    for child in disk.children(old):
        _copy(disk, child, disk.locate(new.child(child.name).path))


def move(disk: Disk, source: str, destination: str, *, folders: bool) -> Place:
    """Move what `source` matches, and give the new place of the last."""
    for old, new in _pairs(disk, source, destination, folders):
        if new == old:  # only the letter case changes
            folder = disk.locate(ntpath.dirname(new.path))
            new = folder.child(ntpath.basename(destination) or old.name)
        elif new.real.exists():
            raise ScriptError(Code.FILE_EXISTS, new.path)
        with real_errors(new.path):
            old.real.rename(new.real)
    return new


def delete(disk: Disk, path: str, force: bool, *, folders: bool) -> None:
    for place in _sources(disk, path, folders):
        with real_errors(place.path):
            if folders:
                shutil.rmtree(place.real)
            elif force or not place.is_read_only:
                place.real.unlink()
            else:
                raise ScriptError(Code.PERMISSION_DENIED, place.path)


def _sources(disk: Disk, pattern: str, folders: bool) -> list[Place]:
    places = [place for place in disk.matching(pattern) if place.real.is_dir() == folders]
    if not places:
        raise ScriptError(Code.PATH_NOT_FOUND if folders else Code.FILE_NOT_FOUND, pattern)
    if any(not place.name for place in places):  # a drive's root
        raise ScriptError(Code.PERMISSION_DENIED, pattern)
    return places


def _pairs(
    disk: Disk, source: str, destination: str, folders: bool
) -> Iterator[tuple[Place, Place]]:
    """Each file or folder that `source` matches, with the place that it goes to.

    After wildcards, or with a final backslash, the destination is a folder to go into.
    """
    goes_into = has_wildcards(source) or destination.endswith(("\\", "/"))
    for old in _sources(disk, source, folders):
        path = disk.existing_folder(destination).child(old.name).path if goes_into else destination
        new = disk.locate(path)
        if old.real in new.real.parents:
            raise ScriptError(Code.INVALID_ARGUMENT, destination)
        yield old, new
