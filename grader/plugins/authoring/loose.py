"""Packages outside any contest, read as a contest of their own so that they can be verified.

Nothing is written beside them. Their cache and their derived limits go into the user's cache.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from os.path import commonpath
from pathlib import Path

from grader import EventFolder
from grader.commands import Locator, Plugins
from grader.errors import GradeError
from grader.files.reading import label, listing, name_text
from grader.grading import (
    UNZIP_IT,
    KeptLimits,
    anchored,
    event_name,
    is_archive,
    read_event,
    user_cache,
)
from grader.model import Contest

_DEEPEST = 4  # folders between the one that is given and a package


def loose_packages(paths: Sequence[Path], locator: Locator) -> dict[Path, Path]:
    """The packages that these paths are or hold, each with the widest path that does.

    There are none if a path is part of a contest.
    """
    found: dict[Path, Path] = {}
    for given in paths:
        if is_archive(given):
            raise GradeError(f"{given}: {UNZIP_IT}")
        path = anchored(given)
        in_events = "events" in (path.name.lower(), path.parent.name.lower())
        if (
            not path.is_dir()
            or locator.is_contest(path)
            or (in_events and not locator.is_package(path))
        ):
            return {}
        if in_events and locator.is_contest(path.parent.parent):
            return {}
        inside = list(_packages_in(path, _DEEPEST, locator))
        if not inside:
            return {}
        found |= {package: min(path, found.get(package, path)) for package in inside}
    return found


def _packages_in(folder: Path, depth: int, locator: Locator) -> Iterator[Path]:
    with suppress(GradeError):  # a folder that is closed to us
        if locator.is_package(folder):
            yield folder
        elif depth:
            for path in filter(Path.is_dir, listing(folder)):
                yield from _packages_in(path, depth - 1, locator)


def read_loose(
    folders: Mapping[Path, Path], plugins: Plugins, refused: dict[str, GradeError]
) -> Contest:
    """A package that cannot be read is put in `refused`, and stops no other."""
    root, store = Path(commonpath(list(folders))), user_cache() / "packages"
    with suppress(OSError):  # the cache then says that it cannot be kept
        store.mkdir(parents=True, exist_ok=True)
    namesakes = Counter(map(event_name, folders))
    events, limits = {}, KeptLimits(store)
    for folder, named in folders.items():
        name = event_name(folder)
        key = name if namesakes[name] == 1 else label(folder, root)
        try:
            event = read_event(EventFolder(folder, key, root, plugins, [], named))
            events[key] = limits.applied_to(event, name_text(str(folder.resolve())))
        except GradeError as error:
            refused[key] = error
    return Contest(
        root=store,
        title=name_text(root.name),
        seed=None,
        user_groups={},
        events=events,
        notices=(),
    )
