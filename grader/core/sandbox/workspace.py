"""A box's folders on the host: filled before each case, and emptied after it.

An entry controls everything in them, so no link there is ever followed and no depth is trusted.
"""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from grader.core.sandbox.gathering import files_left, read_regular
from grader.core.sandbox.installation import interpreter
from grader.core.sandbox.kept_files import LONG_AGO, KeptFiles, can_be_kept
from grader.core.sandbox.values import Command, NameClash
from grader.model import Blob, FileBlob, as_blob

_PREFIX = "grade-"
_BLOCK = 4096  # the least that a file is charged, so that a flood of empty ones counts


def without_work_folders(text: str) -> str:
    """Of any box, since a compiled program names the folder that it was built in."""
    parent = re.escape(os.path.realpath(tempfile.gettempdir()))
    return re.sub(rf"{parent}/{_PREFIX}\w+/work/", "", text)


class Workspace:
    """The folders of one box."""

    supervisor = os.path.join(os.path.dirname(os.path.realpath(__file__)), "inside")  # its code

    def __init__(self) -> None:
        self.root = os.path.realpath(tempfile.mkdtemp(prefix=_PREFIX))
        self.work = f"{self.root}/work"  # the working directory
        self.scratch = f"{self.root}/scratch"  # HOME and TMPDIR
        self.tmp = f"{self.root}/tmp"  # /tmp, in a sandbox that has mounts of its own
        self.streams = f"{self.root}/streams"  # the files behind stdin, stdout and stderr
        self.python = f"{self.root}/python"
        self.interpreter = f"{self.python}/bin/python3"
        self.libraries: dict[str, str] = {}  # the paths of those that every case loads, by name
        self.decoy = f"{self.root}/decoy"  # a file that no sandbox may show
        self._trash = f"{self.root}/trash"
        self._placed: set[str] = set()  # the libraries that were written in full
        self._mount_points: set[str] = set()
        self._inodes: dict[str, int] = {}  # of those of the running case's files that are watched
        self._kept: KeptFiles | None = None

    def prepare(self) -> None:
        for folder in (self.work, self.scratch, self.tmp, self.streams, self._trash):
            os.mkdir(folder)
        write_new(self.decoy, [])
        # A virtual environment with nothing in it: entries get the standard library alone.
        os.makedirs(f"{self.python}/bin")
        for name in ("python3", "python"):
            os.symlink(interpreter(), f"{self.python}/bin/{name}")
        home = os.fsencode(os.path.dirname(interpreter()))
        settings = b"home = %s\ninclude-system-site-packages = false\n" % home
        write_new(f"{self.python}/pyvenv.cfg", [settings])

    def add_library(self, name: str, library: bytes) -> None:
        """Have every case load a library."""
        self.libraries[name] = self.place_library(name, library)

    def place_library(self, name: str, library: bytes) -> str:
        """Put a library where cases can read it, unless it is there, and return its path."""
        path = f"{self.python}/{name}.so"
        if name not in self._placed:
            write_new(path, [library], 0o755)
            self._placed.add(name)
        return path

    def place_code(self, files: Iterable[Path]) -> str:
        """The same for files of ours that a runtime is to load. Returns their folder."""
        folder = f"{self.python}/code"
        for file in files:
            if file.name not in self._placed:
                os.makedirs(folder, exist_ok=True)
                write_new(f"{folder}/{file.name}", [file.read_bytes()])
                self._placed.add(file.name)
        return folder

    def add_package(self, package: str) -> str:
        """A folder for PYTHONPATH, which holds that package and none of its neighbours."""
        folder = f"{self.python}/packages"
        os.mkdir(folder)
        os.symlink(package, f"{folder}/{os.path.basename(package)}")
        return folder

    def note_mount_points(self) -> None:
        """Spare what the sandbox has made in /tmp and /dev/shm to mount things on."""
        self._mount_points = {item.path for item in (*_items(self.tmp), *_items(self.scratch))}

    def fill(self, command: Command) -> int:
        """Put a command's files in place, and return the disk space that they account for."""
        if self._kept:
            if self._kept.update(command):
                return self._kept.size
            self.empty()
        try:
            size = self._fill(command)
        except (FileExistsError, NotADirectoryError) as error:
            self.empty()
            raise NameClash(
                os.path.relpath(error.filename2 or error.filename, self.work)
            ) from error
        if can_be_kept(command):
            others = (self.scratch, self.tmp, *self._mount_points)
            self._kept = KeptFiles(command, self.work, others, size)
        return size

    def _fill(self, command: Command) -> int:
        size = _BLOCK * (len(command.links) + len(self._mount_points))
        for name in command.folders:
            os.makedirs(f"{self.work}/{name}", exist_ok=True)
            size += _BLOCK * (1 + name.count("/"))
        for name, data in command.files.items():
            blob, path = as_blob(data), f"{self.work}/{name}"
            if "/" in name:
                os.makedirs(os.path.dirname(path), exist_ok=True)
            write_new(path, blob.chunks(), 0o755 if name in command.executables else 0o644)
            size += blob.size + _BLOCK * (1 + name.count("/"))
        for name, target in command.links.items():
            # A second name is more like the file than a symbolic link is: it has the same size.
            link = os.link if target in command.files else os.symlink
            link(os.path.join(self.work, target), f"{self.work}/{name}")
        self._inodes = {}
        for name in command.files if command.gather else command.given:
            os.utime(f"{self.work}/{name}", (LONG_AGO, LONG_AGO))
            self._inodes[name] = os.stat(f"{self.work}/{name}").st_ino
        return size

    def intact(self, command: Command) -> frozenset[str]:
        """Those of a finished command's given files that are still as they were."""
        return frozenset(n for n in command.given if self._is_intact(n, command.files[n]))

    def relinked(self, command: Command) -> set[str]:
        """Those of its given files that have lost one of their other names."""
        links = command.links.items()
        return {to for name, to in links if to in command.given and not self._leads_to(name, to)}

    def written(self, command: Command, intact: frozenset[str], most: float) -> dict[str, bytes]:
        """The files that a finished command made or changed."""
        ours = command.files.keys() - command.given
        # A file's other names are no files of their own, unless they have been replaced.
        same = {
            name for name, to in command.links.items() if to in ours or self._leads_to(name, to)
        }
        unchanged = {name for name in ours if self._is_intact(name, command.files[name])}
        return files_left(self.work, unchanged | intact | same, most)

    def read(self, name: str, most: float) -> dict[str, bytes]:
        """A regular file that a finished command left, or all those in a folder, up to `most`."""
        path = os.path.normpath(f"{self.work}/{name}")
        if os.path.realpath(path) != path:
            return {}
        if name.endswith("/"):
            return {name + inner: data for inner, data in files_left(path, (), most).items()}
        data = read_regular(path, most)
        return {} if data is None else {name: data}

    def _is_intact(self, name: str, data: str | bytes | Blob) -> bool:
        with suppress(OSError):
            status, original = os.lstat(f"{self.work}/{name}"), as_blob(data)
            found = status.st_ino, status.st_mtime, status.st_size
            if found == (self._inodes[name], LONG_AGO, original.size):
                return FileBlob(Path(self.work, name)) == original
        return False

    def _leads_to(self, link: str, target: str) -> bool:
        with suppress(OSError, KeyError):
            return os.lstat(f"{self.work}/{link}").st_ino == self._inodes[target]
        return False

    def tidy(self) -> int:
        """Remove what a case left, and return its size. Files that it did not touch may stay."""
        return 0 if self._kept and self._kept.are_untouched() else self.empty()

    def empty(self) -> int:
        """Remove everything, and return its size."""
        self._forget_files()
        return self._empty(self.work) + self._empty(self.scratch) + self._empty(self.tmp)

    def remove(self) -> None:
        self._forget_files()
        for folder in (self.work, self.scratch, self.tmp):
            with suppress(FileNotFoundError):  # with no sandbox, an entry can remove it
                self._empty(folder)
        shutil.rmtree(self.root)

    def _forget_files(self) -> None:
        if self._kept:
            self._kept.close()
            self._kept = None

    def _empty(self, top: str) -> int:
        # Each folder moves up into the trash before it is opened, so no path grows long.
        size, moved, pending = 0, 0, [top]
        while pending:
            folder = pending.pop()
            for item in _items(folder):
                if item.path in self._mount_points:
                    # It stays. But its parent has two names, and by the other it can be filled.
                    if item.is_dir(follow_symlinks=False):
                        pending.append(item.path)
                    continue
                status = item.stat(follow_symlinks=False)
                size += charge(status)
                if stat.S_ISDIR(status.st_mode):
                    moved += 1
                    os.chmod(item.path, 0o700)
                    pending.append(f"{self._trash}/{moved}")
                    os.rename(item.path, pending[-1])
                else:
                    os.unlink(item.path)
            if folder != top and folder not in self._mount_points:
                os.rmdir(folder)
        return size


def charge(status: os.stat_result) -> int:
    """A file's share of the disk. One with several names is split between them."""
    size = max(status.st_size, status.st_blocks * 512)
    return max(_BLOCK, size // max(1, status.st_nlink))


def disk_use(folders: Iterable[str], most: float) -> float:
    """The size of folders that are in use, counted until it passes `most`."""
    size, pending = 0, list(folders)
    while pending and size <= most:
        folder = pending.pop()
        try:
            for item in _items(folder):
                with suppress(FileNotFoundError):
                    size += charge(item.stat(follow_symlinks=False))
                    if item.is_dir(follow_symlinks=False):
                        pending.append(item.path)
        except FileNotFoundError, NotADirectoryError:
            continue
        except OSError:
            # Too deep to name, or closed to us: anything could be piling up in there.
            if os.access(folder, os.W_OK) or not os.path.lexists(folder):
                return float("inf")
    return size


def _items(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as items:
        return list(items)


def write_new(path: str, chunks: Iterable[bytes], mode: int = 0o644) -> None:
    handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        os.fchmod(handle, mode)  # whatever the grader's umask
        write_all(handle, chunks)
    finally:
        os.close(handle)


def write_all(handle: int, chunks: Iterable[bytes]) -> None:
    for chunk in chunks:
        view = memoryview(chunk)
        while view:
            view = view[os.write(handle, view) :]
