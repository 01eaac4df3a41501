"""Reads the data that cases name: inputs, answers, and the files that they give and expect."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.files.data import raw_data, read_data
from grader.files.reading import as_reason, find, name_text
from grader.files.yaml_values import YamlValue
from grader.model import Blob, as_blob
from grader.model.names import check_name, is_folder_name, name_fault, name_key, path_parts

MAX_FILES = 10_000  # in one case
MAX_ARGUMENTS = 100_000  # bytes
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__")
_PLACEHOLDER = ".gitkeep"


class CaseData:
    """Reads the files in the fixtures' `folder`, each only once however many cases name it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._blobs: dict[tuple[Path, bool | None], Blob] = {}

    def origins(self) -> dict[Blob, Path]:
        """The file that each input or answer was decoded from."""
        read = reversed(self._blobs.items())
        return {blob: path for (path, trim), blob in read if trim is not None}

    def text(self, fields: Mapping[str, YamlValue], key: str, *, trim: bool | None) -> Blob | None:
        """A case's `input` or `expect`. A `trim` of None leaves a file's bytes as they are."""
        node = fields.get(f"{key}-file")
        if node is None:
            return as_blob(fields[key].text()) if key in fields else None
        if key in fields:
            node.fail(f"give {key} or {key}-file, not both")
        return self._blob(self._path(node), trim)

    def files(self, node: YamlValue | None) -> dict[str, Blob]:
        """The value of `files` or `expect-files`, with each folder's contents spelt out."""
        files: dict[str, Blob] = {}
        for name, value in node.mapping().items() if node else ():
            with value.blamed():
                check_name(name)
                files = joined(files, self._files_at(name, value), replacing=False)
        return files

    def beside_fixtures(self, name: str, source: str) -> dict[str, Blob] | None:
        """The file or folder `source` under a new name, if there is one. Raises ValueError."""
        if "\n" in source or name_fault(source) or not (path := self._found(source)):
            return None
        return self._tree(name, path)

    def _files_at(self, name: str, value: YamlValue) -> dict[str, Blob]:
        if is_folder_name(name) and (value.null or not value.value):
            return {name: as_blob("")}
        if not isinstance(value.value, dict):
            return self._tree(name, self._path(value, "; for text, write {text: ...}"))
        if is_folder_name(name):
            value.fail(f"{name!r} is a folder, so it holds no text")
        return {name: as_blob(value.fields(required=("text",))["text"].text())}

    def _tree(self, name: str, path: Path) -> dict[str, Blob]:
        separator = "\\" if "\\" in name else "/"
        if not path.is_dir():
            if is_folder_name(name):
                raise ValueError(f"{name!r} is a folder, and {path.name} a file")
            return {name: self._blob(path, None)}
        files = {}
        for inner, file in _walk(path, frozenset()):
            own = separator.join([name.rstrip("\\/"), *inner])
            check_name(own)
            files[own] = self._blob(file, None) if file else as_blob("")
            _check_count(files)
        return files

    def _blob(self, path: Path, trim: bool | None) -> Blob:
        if (path, trim) not in self._blobs:
            self._blobs[path, trim] = raw_data(path) if trim is None else read_data(path, trim=trim)
        return self._blobs[path, trim]

    def _path(self, node: YamlValue, advice: str = "") -> Path:
        if ".." in re.split(r"[\\/]", node.name()):
            node.fail(f"{node.key} must name a file beside the fixtures, or in a folder there")
        path = self._found(node.name())
        return path or node.fail(f"there is no file {node.name()} beside the fixtures{advice}")

    def _found(self, name: str) -> Path | None:
        path: Path | None = self._folder if path_parts(name) else None
        for part in path_parts(name):
            if path:
                path = path / part if os.path.lexists(path / part) else find(path, part)
        return path


def check_arguments(args: tuple[str, ...]) -> tuple[str, ...]:
    """Raises ValueError for those that no program could be given."""
    if any("\0" in each for each in args):
        raise ValueError("an argument cannot hold a NUL character")
    if sum(len(each.encode()) + 1 for each in args) > MAX_ARGUMENTS:
        raise ValueError(f"the arguments pass the limit of {MAX_ARGUMENTS:,} bytes")
    return args


def joined(
    first: Mapping[str, Blob], second: Mapping[str, Blob], *, replacing: bool = True
) -> dict[str, Blob]:
    """Both sets of files. Raises ValueError for two that could not lie in one folder."""
    if not second:
        return dict(first)
    files = {name_key(name): (name, data) for name, data in first.items()}
    own: set[tuple[str, ...]] = set()
    for name, data in second.items():
        key = name_key(name)
        if key in own or (key in files and not replacing):
            raise ValueError(f"{files[key][0]!r} and {name!r} are one name, as on Windows")
        own.add(key)
        files[key] = name, data
    folders = {key[:end] for key in files for end in range(1, len(key))}
    for key in folders & files.keys():
        if not is_folder_name(files[key][0]):
            raise ValueError(f"{files[key][0]!r} is both a file and a folder")
    _check_count(files)
    return dict(files.values())


def _check_count(files: Mapping[str, object] | Mapping[tuple[str, ...], object]) -> None:
    if len(files) > MAX_FILES:
        raise ValueError(f"a case may have at most {MAX_FILES:,} files")


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[tuple[list[str], Path | None]]:
    """Each file with the parts of its path. An empty folder has no file, and a last part of ""."""
    if folder.resolve() in above:
        raise ValueError(f"{folder.name} is a link to a folder that holds it")
    with as_reason():
        paths = sorted(path for path in folder.iterdir() if path.name not in _LITTER)
    paths = [path for path in paths if path.name != _PLACEHOLDER]
    if not paths:
        yield [""], None
    for path in paths:
        if not path.is_dir():
            yield [name_text(path.name)], path
            continue
        for inner, file in _walk(path, above | {folder.resolve()}):
            yield [name_text(path.name), *inner], file
