"""Reads `include/`: the files that join each entry, by its language or by default."""

import re
import sys
from collections.abc import Mapping
from pathlib import PurePath

from grader.languages import Language
from grader.model import Blob, Include
from grader.plugins.kattis.languages import our_name
from grader.plugins.kattis.programs import Programs

# As Python and Rust name a module, and as C, JavaScript, Ruby and PHP name a file
_LOADS = re.compile(
    r"""^[ \t]*(?:from|import|mod) +(\w+)(?: +import\b| +as\b|;|[ \t]*$)"""
    r"""|(?:\#include|require(?:_relative|_once)?)[ (]*["']([\w./-]+)["']""",
    re.MULTILINE,
)


def read_includes(programs: Programs, event: str) -> dict[str, Include]:
    package, languages = programs.package, programs.plugins.languages
    folders = package.listing(package.find(package.folder, "include"))
    given = {}
    for path in folders:
        name = our_name(path.name.lower())
        if name not in (*languages, "default"):
            package.note(path, "is for no language that is here")
        if files := programs.files(path):
            given[name] = path, files
    includes = {}
    for name, language in languages.items():
        if chosen := given.get(name) or given.get("default"):
            includes[name] = _include(programs.prepared(*chosen, language), language, event)
    return includes


def _include(files: Mapping[str, Blob], language: Language, event: str) -> Include:
    mains = [stem + ending for stem in ("__main__", "main") for ending in language.extensions]
    main = next((name for name in files if name.lower() in mains), "")
    if not main:
        return Include(files)
    loaded = _loaded_by(files[main].text(), files, language)
    own_stem = loaded[0] if len(loaded) == 1 else ""
    if event in loaded:
        own_stem = event
    return Include(files, main, appended=not language.imports_files, own_stem=own_stem)


def _loaded_by(driver: str, files: Mapping[str, Blob], language: Language) -> list[str]:
    """The modules that it loads and that are not included. The entry must be one of them."""
    names = (PurePath("".join(groups)) for groups in _LOADS.findall(driver))
    stems = {name.stem for name in names if name.suffix in ("", *language.extensions)}
    stems -= {PurePath(name).parts[0].partition(".")[0] for name in files}
    return sorted(stems - sys.stdlib_module_names if language.name == "python" else stems)
