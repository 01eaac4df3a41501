"""Runs references' and entries' cases as pytest items.

pytest loads this in every project, so it imports nothing of the grader until it meets a folder
of events.
"""

from collections.abc import Generator, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from grader.core.contest.locating import Locator


@cache
def _locator() -> Locator:
    from grader.core.contest.locating import Locator
    from grader.core.loading import Plugins

    return Locator(Plugins())


def _is_package(folder: Path) -> bool:
    return _locator().is_event(folder) and _locator().is_package(folder)


def _events_in(root: Path) -> Iterator[Path]:
    return (path for path in root.glob("[Ee]vents/*/") if _locator().is_event(path))


def _part_of_contest(path: Path, part: str) -> Path | None:
    """The contest whose `events` or `submissions` folder holds this path."""
    for folder in (path, *path.parents):
        if folder.name.lower() == part:
            return folder.parent if any(_events_in(folder.parent)) else None
    return None


def _has_packages(root: Path) -> bool:
    return any(map(_is_package, _events_in(root)))


def _package_of(path: Path) -> Path | None:
    """The problem package in a contest's `events` that is or holds this path."""
    for folder in reversed((path, *path.parents)):
        if folder.parent.name.lower() == "events" and _is_package(folder):
            return folder
    return None


def _holds_untrusted_code(path: Path) -> bool:
    holds_packages = path.name.lower() == "events" and _has_packages(path.parent)
    return bool(holds_packages or _package_of(path) or _part_of_contest(path, "submissions"))


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    # A contestant's conftest.py would run outside any sandbox, and so would a package's.
    options = early_config.known_args_namespace
    paths = [Path(word.partition("::")[0]).absolute() for word in options.file_or_dir or ["."]]
    if any(map(_holds_untrusted_code, paths)):
        options.noconftest = True


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """Entries are collected only when asked for by path, which pytest then never ignores."""
    if collection_path.name.lower() == "submissions":
        return bool(_part_of_contest(collection_path, "submissions")) or None
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """A folder that is one program, or else never a package, whose `__init__.py` is imported."""
    if package := _package_of(path):
        from grader.pytest_plugin.items import PackagePart

        return PackagePart.from_parent(parent, path=path, root=package.parent.parent)
    if root := _part_of_contest(path, "submissions"):
        if path.parent.parent.parent != root:
            return pytest.Dir.from_parent(parent, path=path)
    elif path.name.lower().startswith("reference"):
        root = _part_of_contest(path, "events")
    if not root:
        return None
    from grader.pytest_plugin.items import program_folder

    return program_folder(path, root, parent)


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    """These files are run in a sandbox, in place of being imported."""
    usual = yield
    root = _part_of_contest(file_path, "submissions")
    if not root and file_path.name.lower().startswith("reference"):
        root = _part_of_contest(file_path, "events")
    if not root:
        return usual
    from grader.pytest_plugin.items import ProgramFile

    return [ProgramFile.from_parent(parent, path=file_path, root=root)]
