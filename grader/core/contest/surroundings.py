"""Which places outside an event's folder it may share code from."""

from pathlib import Path

from grader.core.contest.locating import Locator
from grader.files.reading import is_litter, listing, shown

_PRIVATE = ("submissions", "expected", "intake")


def place_fault(real: Path, named: Path, locator: Locator) -> str:
    """Why a real path is closed to the events in the folder that the user `named`, if it is."""
    top = named.resolve()
    if not real.is_relative_to(top):
        return f"it lies outside {shown(named) if top != Path.cwd() else 'this folder'}"
    # Any part of a contest may be a link to a folder with another name.
    private = [each for each in listing(named) if _is_private(each)]
    for folder in (*private, *(inner for each in private for inner in _links_in(each))):
        if real.is_relative_to(folder.resolve()):
            return f"it is part of {shown(folder)}"
    for place in (real, *real.parents):
        if place == top:
            break
        if _is_private(place) or is_litter(place.name.lower()) or locator.is_event(place):
            return f"it is part of {shown(place)}"
    return ""


def _is_private(path: Path) -> bool:
    return path.name.lower() in _PRIVATE


def _links_in(folder: Path) -> list[Path]:
    return [path for path in listing(folder) if path.is_symlink()]
