"""Finds and reads the files that people save, whatever their letter case or encoding."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import GradeError
from grader.text import MIB, decode

MAX_SOURCE = 1 * MIB
MAX_YAML = 32 * MIB
MAX_DATA = 2048 * MIB

_LITTER = {"__pycache__", "__macosx", "thumbs.db", "desktop.ini"}
_BACKUP_ENDS = ("~", ".bak", ".swp", ".swo", ".orig", ":zone.identifier")
_TOOLS_CACHES = ("__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache")
_TOOLS_FOLDERS = (*_TOOLS_CACHES, ".git", ".grade", ".hypothesis", ".venv")
_TOOLS_ENDS = (".swp", ".swo", ".DS_Store")


class Refusal(ValueError):
    """Why a file is not read. Its `detail` may quote names, and is no part of what is `public`."""

    def __init__(self, cause: str, detail: str = "", *, public: str = "") -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.public = public or cause


def listing(folder: Path) -> list[Path]:
    """A folder's contents in order, less what editors and file managers leave behind."""
    return _as_listed(folder, _names_in(folder))


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 (names sort faster than paths)
    except FileNotFoundError, NotADirectoryError:
        return []
    except OSError as error:
        raise GradeError(f"{shown(folder)}: {error.strerror}") from error


def _as_listed(folder: Path, names: list[str]) -> list[Path]:
    return [folder / name for name in sorted(names) if not is_litter(name.lower())]


def is_litter(name: str) -> bool:
    """Whether a name, in lower case, is hidden or that of a backup or a file manager's file."""
    emacs = name.startswith("#") and name.endswith("#")
    return emacs or name.startswith((".", "~$")) or name.endswith(_BACKUP_ENDS) or name in _LITTER


def is_tools_own(name: str) -> bool:
    """Whether tools leave such a file behind, and change it of their own accord."""
    return name in _TOOLS_FOLDERS or (name.startswith(".") and name.endswith(_TOOLS_ENDS))


def find(folder: Path, *names: str, unique: bool = True) -> Path | None:
    """The one file or folder with any of these names, in any letter case."""
    wanted = {name.lower() for name in names}
    found = _as_listed(folder, [name for name in _names_in(folder) if name.lower() in wanted])
    if unique and len(found) > 1:
        raise GradeError(f"{shown(found[0])} and {found[1].name} both exist; keep one of them")
    return found[0] if found else None


def find_yaml(folder: Path, stem: str) -> Path | None:
    return find(folder, f"{stem}.yaml", f"{stem}.yml")


def subfolder(root: Path, name: str) -> Path:
    """One of a contest's folders, or where it would be."""
    return find(root, name) or root / name


def check_file(path: Path, most: int, *, follow: bool = True) -> None:
    """Raises ValueError, with the reason, unless this is a regular file of at most that size."""
    with as_reason():
        status = path.stat(follow_symlinks=follow)
    if stat.S_ISLNK(status.st_mode):
        raise Refusal("it is a link, and links are never followed")
    if not stat.S_ISREG(status.st_mode):
        raise Refusal("it is not a regular file")
    if status.st_size > most:
        raise Refusal(f"it is larger than the limit of {most / MIB:,g} MiB")


@contextmanager
def as_reason() -> Iterator[None]:
    """Turn a failure to read a file into a ValueError that says so."""
    try:
        yield
    except OSError as error:
        raise Refusal("it cannot be read", error.strerror or str(error)) from error


@contextmanager
def blamed_on_file(path: Path) -> Iterator[None]:
    """Turn the reason in a ValueError into an error that names the file."""
    try:
        yield
    except ValueError as error:
        raise GradeError(f"{shown(path)}: {error}") from error


def read_bytes(path: Path, most: int, *, follow: bool = True) -> bytes:
    """A regular file's bytes. Raises ValueError with the reason why they cannot be had."""
    check_file(path, most, follow=follow)
    with as_reason():
        return path.read_bytes()


def read_text(path: Path, most: int, *, follow: bool = True) -> str:
    with blamed_on_file(path):
        return decode(read_bytes(path, most, follow=follow))


def shown(path: Path) -> str:
    """A path as the user would type it from where they are."""
    try:
        return str(path.absolute().relative_to(Path.cwd()))
    except ValueError, OSError:
        return str(path)


def label(path: Path, root: Path) -> str:
    """A path as reports give it: from the contest's root, and always valid text."""
    # As text, since `relative_to` took a sixth of the time to read a large contest.
    return name_text(path.as_posix().removeprefix(f"{root.as_posix().rstrip('/')}/"))


def name_text(name: str) -> str:
    """A file's name as UTF-8 reads it, whatever the locale."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")
