"""Tells the programs that lie directly in one folder from the files that only serve them.

The format makes each file there a program, and DOMjudge makes one program of them all. Packages
are written for both, so each file that can start is a program, and has the rest beside it.
"""

import re
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from grader.errors import GradeError
from grader.formats import Plugins
from grader.plugins.kattis.languages import language_of
from grader.plugins.kattis.package import MAX_SOURCES, Package

SCRIPTS = ("build", "run")
# Stricter than a guess at a main file may be: a validator that passed for a helper would not run.
_PYTHON_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +import\b|import +([\w., ]+))", re.MULTILINE)
_FILE_LOADED = re.compile(
    r"""(?:\b(?:require\w*|include\w*|dofile)\b[ (]*|\bfrom +|^[ \t]*(?:source|\.) +)"""
    r"""(?:["']|\./|["']\./)([\w-]+)|^[ \t]*(?:source|use) +([\w-]+)""",
    re.MULTILINE,
)


class _Part(NamedTuple):
    """A file or a folder. `entry_points` are the patterns for a `main` in its languages."""

    path: Path
    may_run: bool
    sources: Collection[str] = ()
    entry_points: Collection[str] = ()


def programs_in(package: Package, folder: Path | None, plugins: Plugins) -> dict[Path, list[Path]]:
    """Each program with its helpers. Where nothing is a program, each file stands alone."""
    paths = package.listing(folder)
    if folder and any(path.name in SCRIPTS and path.is_file() for path in paths):
        return {folder: []}
    parts = [_part(package, path, plugins) for path in paths]
    starts = [part.path for part in parts if part.may_run and not _serves_another(part, parts)]
    helpers = [path for path in paths if path not in starts] if starts else []
    return dict.fromkeys(starts or paths, helpers)


def _part(package: Package, path: Path, plugins: Plugins) -> _Part:
    try:
        files = package.files(path)
    except GradeError:  # whoever reads it as a program will say what is wrong with it
        return _Part(path, may_run=True)
    languages = {name: language_of(name, data, plugins) for name, data in files.items()}
    if any(name in SCRIPTS or name.endswith(".ctd") for name in files):
        return _Part(path, may_run=True)
    known = {
        name: plugins.languages[each]
        for name, each in languages.items()
        if each and each in plugins.languages
    }
    is_too_large = sum(files[name].size for name in known) > MAX_SOURCES
    return _Part(
        path,
        may_run=any(languages.values()),
        sources=() if is_too_large else [files[name].text() for name in known],
        entry_points={each.entry_point for each in known.values() if each.entry_point},
    )


def _serves_another(part: _Part, parts: Iterable[_Part]) -> bool:
    # A folder is a program by itself, which loads nothing from beside it.
    files = [each for each in parts if each is not part and not each.path.is_dir()]
    others = [source for each in files for source in each.sources]
    if not part.sources:
        return False
    if part.entry_points:
        return not _has_main(part.sources, part) and _has_main(others, part)
    return any(part.path.stem in _loaded_by(source) for source in others)


def _has_main(sources: Iterable[str], part: _Part) -> bool:
    return any(
        re.search(main, text, re.MULTILINE) for text in sources for main in part.entry_points
    )


def _loaded_by(source: str) -> set[str]:
    imported = (",".join(found).split(",") for found in _PYTHON_IMPORT.findall(source))
    modules = {re.split(r"[. ]", name.strip())[0] for names in imported for name in names}
    return modules - sys.stdlib_module_names | set(map("".join, _FILE_LOADED.findall(source)))
