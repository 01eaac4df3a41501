"""Lays a case's files out so that Windows paths work on Linux.

Each file exists once: `C:\\Scripts\\Alice.txt` is `.drives/c/Scripts/Alice.txt`. The sandbox's
`windows_paths.c` leads a program there. Where that cannot be built, links do what they can, since
the whole path is also a legal name for a file in the working directory.
"""

import os
import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product

from grader.model.names import DRIVES, is_drive, is_folder_name, path_parts

_STANDARD_FOLDERS = ("C:\\Temp", "C:\\Scripts")
_ABSOLUTE = re.compile(r"(?<![A-Za-z\d%])[Cc]:[\\/]|(?i:systemdrive|\$\{?env:te?mp\b)")
_MOST_SPELLINGS = 4  # of each part, as found in the source
_MOST_NAMES = 64  # of each path
_LONGEST_NAME = 255


def names_a_drive(source: str) -> bool:
    return bool(_ABSOLUTE.search(source))


class Layout:
    """Where a case's files go. `places` has each name's path in the working directory."""

    def __init__(self, given: Collection[str], expected: Collection[str], source: str) -> None:
        self._source = source
        self._parts: dict[tuple[str, ...], list[str]] = {}  # as first spelt, by their lower case
        self.places = {name: _place(self._add(path_parts(name))) for name in given}
        self._files = {self.places[name] for name in given if not is_folder_name(name)}
        for first, *_ in map(path_parts, expected):
            if is_drive(first):  # to make its folders is part of the task
                self._add([first])
        if self.drives or names_a_drive(source):
            for name in _STANDARD_FOLDERS:
                self._add(path_parts(name))
        self.folders = sorted({_place(parts) for parts in self._parts.values()} - self._files)
        self.links: dict[str, str] = {}  # each with its target

    @property
    def drives(self) -> tuple[str, ...]:
        """Their letters, in lower case."""
        return tuple(key[0][0] for key in self._parts if len(key) == 1 and is_drive(key[0]))

    @property
    def temporary(self) -> str:
        """The place of `C:\\Temp`, or nothing if there is no such folder."""
        parts = self._parts.get(("c:", "temp"))
        return _place(parts) if parts else ""

    def link_plain_name(self, name: str) -> None:
        """Let a given file open by its last part alone, as if its folder were the working one."""
        self._link(path_parts(name)[-1], self.places[name])

    def link_spellings(self) -> None:
        """Give each file and folder the other names that the source may ask for."""
        for plain, target in list(self.links.items()):
            for spelling in self._whole_names([plain]):
                self._link(spelling, target)
                self._link(f".\\{spelling}", target)
        for parts in self._parts.values():
            target = _place(parts)
            for spelling in self._spelt(parts[-1]):  # for a path with forward slashes
                self._link(posixpath.join(_place(parts[:-1]), spelling), target)
            if is_drive(parts[0]) or (parts[1:] and "\\" in self._source):
                for name in self._whole_names(parts):
                    self._link(name, target)
                    self._link(f"{name}\\", target)
                    if is_drive(parts[0]):
                        self._link(name[2:], target)  # from the root, with the drive left out

    def name_of(self, path: str) -> str:
        """The name, as a case would give it, of a file that a program left at this path."""
        parts = path_parts(posixpath.normpath(self.links.get(path, path).replace("\\", "/")))
        if parts[:1] == [DRIVES] and len(parts) > 2:
            parts = [f"{parts[1]}:", *parts[2:]]
        elif path.startswith("\\") and self.drives:
            parts = ["C:", *parts]
        # A Windows path into a folder that is not there was taken for one name.
        last_drive = max((place for place, part in enumerate(parts) if is_drive(part)), default=0)
        parts = parts[last_drive:]
        key = tuple(part.casefold() for part in parts)
        for end in range(len(parts), 0, -1):
            if known := self._parts.get(key[:end]):
                parts = [*known, *parts[end:]]
                break
        return ("\\" if parts and is_drive(parts[0]) else "/").join(parts)

    def _add(self, parts: Sequence[str]) -> list[str]:
        """Note a path and its folders. A folder keeps the spelling that it first had."""
        spelt: list[str] = []
        for part in parts:
            own = [*spelt, part.upper() if not spelt and is_drive(part) else part]
            spelt = self._parts.setdefault(tuple(each.casefold() for each in own), own)
        return spelt

    def _link(self, link: str, target: str) -> None:
        fits = 0 < len(os.fsencode(posixpath.basename(link))) <= _LONGEST_NAME
        if fits and link not in self._files and link not in self.folders:
            self.links.setdefault(link, target)

    def _whole_names(self, parts: Sequence[str]) -> Iterator[str]:
        spellings = [*islice(product(*map(self._spelt, parts)), _MOST_NAMES)]
        spellings += [tuple(map(str.lower, parts)), tuple(map(str.upper, parts))]
        for slash in ("\\", "\\\\") if "\\\\" in self._source else ("\\",):
            yield from map(slash.join, spellings)

    def _spelt(self, part: str) -> list[str]:
        found = re.findall(re.escape(part), self._source, re.IGNORECASE)
        return list(dict.fromkeys([part, *found]))[:_MOST_SPELLINGS]


def _place(parts: Sequence[str]) -> str:
    if parts and is_drive(parts[0]):
        return "/".join([DRIVES, parts[0][0].lower(), *parts[1:]])
    return "/".join(parts)
