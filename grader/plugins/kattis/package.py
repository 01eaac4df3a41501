"""A package's folder. It is someone else's, so every path in it is checked before it is read."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader import EventFolder
from grader.errors import GradeError
from grader.files.data import package_data
from grader.files.reading import MAX_YAML, is_litter, listing, read_text, shown
from grader.files.yaml_parser import parse_yaml
from grader.files.yaml_values import YamlValue
from grader.model import MIB, Blob, Finding, Level, as_blob
from grader.plugins.kattis.sharing import sharing_fault
from grader.plugins.kattis.slips import formats_spelling, lost_link

MAX_DEPTH = 20
MAX_PATHS = 500_000  # links to folders could otherwise multiply them without end
MAX_SOURCES = 16 * MIB  # of one program, and of any file that constants are filled into
MAX_FILLED_IN = 16 * MIB  # the values of constants, over all the places that use them
_NAME = re.compile(r"\w[\w.+-]{0,254}", re.ASCII)
_CONSTANT = re.compile(rb"\{\{([\w.]+)\}\}")


class Package:
    """Reads a package's files, and gathers what is amiss with them.

    `findings` are for `verify` to report, and `warnings` for every command.
    """

    def __init__(self, source: EventFolder) -> None:
        self.folder = folder = source.path
        self.constants: Mapping[str, str] = {}
        self.findings: list[Finding] = []
        self.warnings: list[str] = []
        self._source, self._real = source, folder.resolve()
        self._shared: set[Path] = set()  # the paths that lead out of the package
        self._blobs: dict[Path, Blob] = {}
        self._checked = {folder}
        self._paths = 0
        self._filled_in = 0

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def note(self, path: Path, text: str, level: Level = Level.NOTE) -> None:
        """Record a finding. One that fails `verify` is a warning too."""
        self.findings.append(Finding(level, f"{self.name_of(path)} {text}"))
        if level is Level.FAIL:
            self.warn(path, text)

    def warn(self, path: Path, text: str) -> None:
        self.warnings.append(f"{shown(self.folder)}/{self.name_of(path)} {text}")

    def find(self, folder: Path, *names: str) -> Path | None:
        """The first of these names that the folder has.

        One that is only misspelt is an error, since leaving it out might change a verdict.
        """
        for name in names:
            if os.path.lexists(folder / name):
                return self.checked(folder / name)
        for path in listing(folder):
            name = formats_spelling(path.name)
            # A note such as `data.txt` is no misspelt folder.
            if name in names and ("." in name or path.is_dir()):
                raise misnamed(path, name)
        return None

    def listing(self, folder: Path | None) -> list[Path]:
        """In order, less the names that the format says to ignore. They are yet to be `checked`."""
        if folder is None or not self.checked(folder).is_dir():
            return []
        if len(folder.relative_to(self.folder).parts) > MAX_DEPTH:
            cause = f"it lies over {MAX_DEPTH} folders deep; does a link lead round in a circle?"
            raise GradeError(f"{shown(folder)}: {cause}")
        try:
            paths = sorted(path for path in folder.iterdir() if not is_litter(path.name.lower()))
        except OSError as error:
            raise GradeError(f"{shown(folder)}: {error.strerror}") from error
        self._paths += len(paths)
        if self._paths > MAX_PATHS:
            raise GradeError(f"{shown(self.folder)} has over {MAX_PATHS:,} files and folders")
        for path in paths:
            if not _NAME.fullmatch(path.name):
                level = Level.FAIL if _is_part_of_a_case(self.name_of(path), path) else Level.NOTE
                self.note(path, "is ignored, since the format allows no such name", level)
        return [path for path in paths if _NAME.fullmatch(path.name)]

    def checked(self, path: Path) -> Path:
        """The same path, in a folder that has been checked. Raises GradeError for a bad link."""
        if path not in self._checked:
            if fault := self._link_fault(path):
                raise GradeError(f"{shown(path)} {fault}")
            self._checked.add(path)
        return path

    def blob(self, path: Path) -> Blob:
        """A file's bytes. All the links to a file share one blob, so it is hashed only once."""
        real = path.resolve() if self.checked(path).is_symlink() else path
        if real not in self._blobs:
            self._blobs[real] = package_data(path)
        return self._blobs[real]

    def files(self, top: Path | None) -> dict[str, Blob]:
        """Everything in a folder by its path there, or a single file by its name."""
        if top and not self.checked(top).is_dir():
            return {top.name: self.blob(top)}
        return {name: self.blob(path) for name, path in self._walk(top, "")}

    def filled(self, blob: Blob) -> Blob:
        """A file with the value of each constant in its place. A very large one stays as it is."""
        if not self.constants or blob.size > MAX_SOURCES:
            return blob
        data, count = _CONSTANT.subn(self._constant, blob.read())
        return as_blob(data) if count else blob

    def yaml(self, path: Path, *, filled: bool = False) -> YamlValue:
        text = read_text(self.checked(path), MAX_YAML)
        return parse_yaml(self.filled(as_blob(text)).text() if filled else text, shown(path))

    def _constant(self, sequence: re.Match[bytes]) -> bytes:
        name = sequence[1].decode()
        if name not in self.constants:
            return sequence[0]
        value = self.constants[name].encode()
        self._filled_in += len(value)
        if self._filled_in > MAX_FILLED_IN:
            cause = f"its constants add more than the limit of {MAX_FILLED_IN // MIB} MiB to files"
            raise GradeError(f"{shown(self.folder / 'problem.yaml')}: {cause}")
        return value

    def _link_fault(self, path: Path) -> str | None:
        if path.is_symlink() or path.parent in self._shared:
            if not (real := Path(os.path.realpath(path))).is_relative_to(self._real):
                if fault := sharing_fault(self._source, path, real):
                    return f"is a link that leaves the package, and {fault}"
                self._shared.add(path)
            return None if path.exists() else "is a link to nothing"
        if target := lost_link(path):
            return (
                f"holds only the path {target}, as a link does after a checkout on Windows; "
                "clone with core.symlinks=true, or put a copy of that in its place"
            )
        return None

    def _walk(self, folder: Path | None, prefix: str) -> Iterator[tuple[str, Path]]:
        for path in self.listing(folder):
            if self.checked(path).is_dir():
                yield from self._walk(path, f"{prefix}{path.name}/")
            else:
                yield prefix + path.name, path


def misnamed(path: Path, name: str) -> GradeError:
    return GradeError(f"{shown(path)}: the format takes only the name {name}; rename it")


def _is_part_of_a_case(name: str, path: Path) -> bool:
    is_judged = name.startswith(("data/sample/", "data/secret/"))
    return is_judged and (path.suffix == ".in" or path.is_dir())
