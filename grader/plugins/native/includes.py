"""Reads `include/<language>/`: the files that join each entry in a language."""

from collections.abc import Iterator
from pathlib import Path

from grader.errors import suggestion
from grader.files.data import raw_data
from grader.files.reading import (
    MAX_SOURCE,
    as_reason,
    blamed_on_file,
    find,
    label,
    listing,
    read_bytes,
    shown,
)
from grader.formats import Plugins
from grader.languages import Language
from grader.model import Blob, Include, as_blob


def read_includes(event: Path, plugins: Plugins, notices: list[str]) -> dict[str, Include]:
    includes = {}
    top = find(event, "include")
    for folder in listing(top) if top else ():
        language = plugins.languages.get(folder.name.lower())
        if language and folder.is_dir():
            includes[language.name] = _include(folder, language)
        else:
            advice = suggestion(folder.name, plugins.languages)
            notices.append(f"{shown(folder)} is no language's folder (ignored); {advice}")
    return includes


def _include(folder: Path, language: Language) -> Include:
    files = {label(path, folder): _blob(path, language) for path in _files_in(folder)}
    mains = [f"main{extension}" for extension in language.extensions]
    main = next((name for name in files if name.lower() in mains), "")
    return Include(files, main, appended=not language.imports_files)


def _files_in(folder: Path) -> Iterator[Path]:
    for path in listing(folder):
        if not path.is_dir():
            yield path
        elif not path.is_symlink():
            yield from _files_in(path)


def _blob(path: Path, language: Language) -> Blob:
    if path.suffix.lower() not in language.extensions:
        return raw_data(path)
    with blamed_on_file(path), as_reason():
        return as_blob(language.decode_source(read_bytes(path, MAX_SOURCE)))
