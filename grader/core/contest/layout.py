"""Finds contests and their events on disk, without reading them."""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import GradeError
from grader.files.reading import find, find_yaml, listing, name_text, shown, subfolder

if TYPE_CHECKING:
    from grader.model import Contest

SAMPLE_PARTS = ("contest.yaml", "events", "expected", "submissions")
_PACKAGE_SETTINGS = ("problem.yaml", "problem.yml", "problem.yaml.txt")
UNZIP_IT = "a package is read in place, so unzip it first"
_PUT_IN_EVENTS = (
    "to make a contest of problem packages, put them in a folder named events/, "
    "and work in the folder above that"
)


def sample_root() -> Path:
    """The sample contest: inside an installed package, or else the checkout itself."""
    package = Path(__file__).resolve().parents[2]
    return package / "sample" if (package / "sample").is_dir() else package.parent


def event_folders(root: Path) -> dict[str, Path]:
    """A contest's own events, by name."""
    folders: dict[str, Path] = {}
    for path in listing(subfolder(root, "events")):
        if path.is_dir() and folders.setdefault(event_name(path), path) != path:
            raise GradeError(f"{shown(path)}: another event's name differs only in letter case")
    return folders


def event_name(folder: Path) -> str:
    return name_text(folder.name).lower()


def is_package(folder: Path) -> bool:
    """Whether it is a problem package, and so somebody else's code, whatever else it holds."""
    # One under another spelling counts, so that its reader can say what to rename.
    return bool(find(folder, *_PACKAGE_SETTINGS, unique=False))


def trusted_plugin(folder: Path) -> Path | None:
    """An event's `plugin.py`, if it has one and is of our own kind."""
    is_ours = find_yaml(folder, "event") and not is_package(folder)
    return find(folder, "plugin.py") if is_ours else None


def _lies_in_a_package(folder: Path) -> bool:
    """A package could hold a contest of its own, with a plugin in it."""
    above = (folder.absolute(), *folder.absolute().parents)
    return any(os.path.lexists(each / name) for each in above for name in _PACKAGE_SETTINGS)


def is_archive(path: Path) -> bool:
    return path.suffix.lower() in (".zip", ".kpp") and path.is_file()


def unopened_archives(root: Path) -> list[Path]:
    """The zips in `events/` that have no folder of their name beside them."""
    folders = event_folders(root)
    archives = filter(is_archive, listing(subfolder(root, "events")))
    return [path for path in archives if event_name(path.with_suffix("")) not in folders]


def wrapped_event(folder: Path) -> Path | None:
    """An event that lies one folder too deep, as it may after it was unzipped."""
    inside = filter(Path.is_dir, listing(folder))
    return next((path for path in inside if is_package(path) or find_yaml(path, "event")), None)


def is_contest(folder: Path) -> bool:
    try:
        return _looks_like_a_contest(folder) and not _lies_in_a_package(folder)
    except GradeError:
        return False


def _looks_like_a_contest(folder: Path) -> bool:
    if not find(folder, "events"):
        return bool(find_yaml(folder, "contest") and find(folder, "submissions"))
    if find(folder, "expected") or find_yaml(folder, "contest"):
        return True
    return holds_packages(subfolder(folder, "events"))


def holds_packages(folder: Path) -> bool:
    try:
        return any(map(is_package, listing(folder)))
    except GradeError:
        return False


def way_to_a_contest(folder: Path) -> str:
    """Advice for somebody whose folder is in no contest, from what lies in it."""
    with suppress(GradeError):
        inside = listing(folder)
        if contest := next(filter(is_contest, inside), None):
            return f"go to one, as with `cd {shlex.quote(contest.name)}`, or pass --contest DIR"
        if any(map(holds_packages, (folder, *inside))):
            return _PUT_IN_EVENTS
    return "go to one, or pass --contest DIR"


def enclosing_contest(start: Path) -> Path | None:
    start = start.absolute()
    return next((folder for folder in (start, *start.parents) if is_contest(folder)), None)


def locate(paths: Sequence[Path]) -> tuple[Path, list[str]]:
    """The contest that these paths lie in, and the events they pick: none means all."""
    found = [_locate(path) for path in paths]
    root = found[0][0]
    if _lies_in_a_package(root):
        raise GradeError(f"{shown(root)} is or lies in a problem package, so it can be no contest")
    if any(other != root for other, _ in found):
        raise GradeError("those paths lie in different contests; give one contest at a time")
    names = [name for _, name in found if name]
    return root, names if len(names) == len(found) else []


def anchored(given: Path) -> Path:
    """A path resolved up to its last name, since `events/` may be a link to a folder elsewhere."""
    return given.resolve() if given.name in ("", "..") else given.parent.resolve() / given.name


def _locate(given: Path) -> tuple[Path, str | None]:
    if not given.exists():
        raise GradeError(f"{given} does not exist")
    path = anchored(given)
    if path.parent.name.lower() == "events" and path.is_dir() and not is_contest(path):
        return path.parent.parent, event_name(path)
    if find(path, "events") or is_contest(path):
        return path, None
    if path.name.lower() == "events" and path.is_dir():
        return path.parent, None
    advice = "give a contest's events/ folder, or one event's"
    if is_package(path):
        advice = f"to judge entries, move it into events/; to try it out, run: grade verify {given}"
    elif holds_packages(path):
        advice = _PUT_IN_EVENTS
    elif is_archive(path) and path.parent.name.lower() == "events":
        advice = UNZIP_IT
    elif path.is_file():
        advice = f"to judge one file, run: grade check {given}"
    raise GradeError(f"{given} holds no events; {advice}")


def secret_folders(contest: "Contest") -> tuple[str, ...]:
    """The folders that entries must not read. Any part of a contest may be a link elsewhere."""
    folders: list[Path] = [contest.root, *listing(contest.root), contest.root / ".grade"]
    for event in contest.events.values():
        folders += [event.folder, event.fixtures, event.fixtures.parent]
    return tuple(str(folder) for folder in dict.fromkeys(folders))
