"""Finds the real file behind a Windows path, in any letter case.

A drive is a folder that is named by its letter. The working directory is one more drive. No path
leads out of those, so a script cannot open the files of the process that runs it.
"""

import errno
import ntpath
import re
import stat
import string
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ...errors import Code, ScriptError, Unsupported

WINDOWS_FOLDER, SYSTEM_FOLDER, TEMPORARY_FOLDER = "C:\\Windows", "C:\\Windows\\System32", "C:\\Temp"

_FORBIDDEN = re.compile(r'[\0-\x1f"*:<>?|]')
_CODES = {
    errno.ENOENT: Code.PATH_NOT_FOUND,
    errno.ENOTDIR: Code.PATH_NOT_FOUND,
    errno.EEXIST: Code.FILE_EXISTS,
    errno.ENOTEMPTY: Code.FILE_EXISTS,
    errno.ENAMETOOLONG: Code.PATH_NOT_FOUND,
    errno.ENOSPC: Code.DISK_FULL,
    errno.EFBIG: Code.DISK_FULL,
}


class Place(NamedTuple):
    """A full Windows path, in the letter case of what exists of it, and the real path."""

    path: str
    real: Path

    @property
    def name(self) -> str:
        return ntpath.basename(self.path)

    @property
    def is_read_only(self) -> bool:
        with real_errors(self.path):
            return not self.real.stat().st_mode & stat.S_IWUSR

    def child(self, name: str) -> Place:
        return Place(ntpath.join(self.path, name), self.real / name)


class Disk:
    """The drives that a script sees. `hidden` has the real files that it must not see."""

    def __init__(self, work: Path, drives: Path, hidden: Collection[Path]) -> None:
        self.roots: dict[str, Path] = {}
        with suppress(OSError):
            self.roots = {f"{folder.name.upper()}:": folder for folder in sorted(drives.iterdir())}
        names = [f"{letter}:" for letter in string.ascii_uppercase]
        own = max((name for name in names if name not in self.roots), default="Z:")
        self.roots[own] = work
        self.current_folder = f"{own}\\"
        self._hidden = {drives, *hidden}

    def full_path(self, path: str) -> str:
        """The absolute form of a path.

        One that starts with a backslash is on C, as that is where scripts were run.
        """
        drive, rest = ntpath.splitdrive(path.replace("/", "\\"))
        rest = re.sub(r"\\+", r"\\", rest)
        if not drive:
            start = "C:" if rest.startswith("\\") else self.current_folder
        else:
            is_current = self.current_folder.startswith(drive.upper())
            start = self.current_folder if is_current else f"{drive}\\"
        full = ntpath.normpath(ntpath.join(start, rest))
        return full[:1].upper() + full[1:]

    def locate(self, path: str) -> Place:
        """Where the path is, or would be."""
        drive, rest = ntpath.splitdrive(self.full_path(path))
        if not path or _FORBIDDEN.search(rest):
            raise ScriptError(Code.BAD_FILE_NAME if path else Code.INVALID_ARGUMENT, path)
        if drive not in self.roots:
            raise ScriptError(Code.PATH_NOT_FOUND, path)
        place = Place(f"{drive}\\", self.roots[drive])
        # Windows drops these from the end of a name.
        for name in filter(None, (part.rstrip(". ") for part in rest.split("\\"))):
            with real_errors(path):
                place = self._child(place, name)
        return place

    def existing_file(self, path: str) -> Place:
        place = self.locate(path)
        if not place.real.is_file():
            has_folder = place.real.parent.is_dir()
            raise _absent(place, Code.FILE_NOT_FOUND if has_folder else Code.PATH_NOT_FOUND)
        return place

    def existing_folder(self, path: str) -> Place:
        place = self.locate(path)
        if not place.real.is_dir():
            raise _absent(place, Code.PATH_NOT_FOUND)
        return place

    def children(self, folder: Place) -> list[Place]:
        """What a folder holds, in the order that NTFS gives."""
        with real_errors(folder.path):
            names = [real.name for real in folder.real.iterdir() if real not in self._hidden]
        return [folder.child(name) for name in sorted(names, key=str.upper)]

    def matching(self, pattern: str) -> list[Place]:
        """What exists of a path whose last part may hold `*` and `?`."""
        if not has_wildcards(pattern):
            place = self.locate(pattern)
            return [place] if place.real.exists() else []
        folder, name = ntpath.split(self.full_path(pattern))
        wanted = re.escape(name.replace("*.*", "*")).replace(r"\*", ".*").replace(r"\?", ".?")
        children = self.children(self.existing_folder(folder))
        return [each for each in children if re.fullmatch(wanted, each.name, re.IGNORECASE)]

    def _child(self, folder: Place, name: str) -> Place:
        child = folder.child(name)
        if child.real in self._hidden:
            raise ScriptError(Code.PERMISSION_DENIED, name)
        if child.real.exists() or not folder.real.is_dir():
            return child
        alike = (each for each in self.children(folder) if each.name.casefold() == name.casefold())
        return next(alike, child)


def _absent(place: Place, code: Code) -> ScriptError:
    if f"{place.path}\\".lower().startswith(f"{WINDOWS_FOLDER}\\".lower()):
        return Unsupported(f"code that reads {WINDOWS_FOLDER}", code)
    return ScriptError(code, place.path)


def has_wildcards(path: str) -> bool:
    return "*" in path or "?" in path


@contextmanager
def real_errors(path: str) -> Iterator[None]:
    """Turn the system's errors into a script's."""
    try:
        yield
    except OSError as error:
        raise ScriptError(_CODES.get(error.errno or 0, Code.PERMISSION_DENIED), path) from None
    except UnicodeError:
        raise ScriptError(Code.BAD_FILE_NAME, path) from None
