"""The names of a case's files, which may be written as on Windows or as on Unix."""

import re
from collections.abc import Iterator, Mapping

DRIVES = ".drives"  # the folder in the working directory that holds them
_DRIVE = re.compile("[A-Za-z]:")
_MOST_PARTS = 20
_LONGEST_PART = 255  # bytes


def path_parts(name: str) -> list[str]:
    return [part for part in re.split(r"[\\/]", name) if part not in ("", ".", "..")]


def is_drive(part: str) -> bool:
    return bool(_DRIVE.fullmatch(part))


def is_folder_name(name: str) -> bool:
    """Among a case's files, such a name stands for an empty folder."""
    return name.endswith(("/", "\\"))


def name_key(name: str) -> tuple[str, ...]:
    """Equal for all the spellings of one name."""
    return tuple(part.casefold() for part in path_parts(name))


def check_name(name: str) -> None:
    """Raises ValueError if no file of a case can have this name."""
    if fault := name_fault(name):
        raise ValueError(f"the name {name!r} {fault}")


def name_fault(name: str) -> str | None:
    """Why no file of a case can have this name, if none can."""
    parts = path_parts(name)
    if name.startswith(("/", "\\")) or ".." in re.split(r"[\\/]", name):
        return "leaves the working directory"
    if re.search(r"[\0-\x1f\ud800-\udfff]", name):
        return "has a control character; put a Windows path in single quotes"
    if not parts or is_drive(parts[-1]):
        return "names no file"
    if parts[0].casefold() == DRIVES:
        return "is kept for the grader's own use"
    if any(_DRIVE.match(part) for part in parts[is_drive(parts[0]) :]):
        return r"has a misplaced drive; write it like C:\Scripts\Data.txt"
    if len(parts) > _MOST_PARTS or max(len(part.encode()) for part in parts) > _LONGEST_PART:
        return f"has more than {_MOST_PARTS} parts, or one of over {_LONGEST_PART} bytes"
    return None


class FilesByName[T](Mapping[str, T]):
    """Finds a file by any spelling of its name. Of two spellings, the later one counts."""

    def __init__(self, files: Mapping[str, T]) -> None:
        self._files = {name_key(name): (name, file) for name, file in files.items()}

    def __getitem__(self, name: str) -> T:
        try:
            return self._files[name_key(name)][1]
        except KeyError:
            raise KeyError(name) from None

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._files.values())

    def __len__(self) -> int:
        return len(self._files)

    def __repr__(self) -> str:
        return repr(dict(self))
