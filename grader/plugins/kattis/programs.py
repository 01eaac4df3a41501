"""Reads a package's programs: solutions, validators and graders, each a file or a folder."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from grader.errors import GradeError
from grader.files.reading import label, shown
from grader.formats import Plugins, main_file
from grader.languages import Language
from grader.model import MIB, Blob, Program, as_blob
from grader.plugins.kattis.flat import SCRIPTS, programs_in
from grader.plugins.kattis.languages import HEADERS, language_of
from grader.plugins.kattis.package import MAX_SOURCES, Package
from grader.plugins.kattis.variants import BUILD_SCRIPT, SCRIPTED

MAX_PROGRAM_FILES = 10_000
_OUR_SCRIPT = ".build.sh"


class NoProgram(Exception):
    """A file or a folder that holds no source, such as a note or a stray binary."""


class UnknownLanguage(Exception):
    """A program in a language that we do not have."""


class Programs:
    """Reads one package's programs, and raises GradeError for any that cannot be read."""

    def __init__(self, package: Package, root: Path, plugins: Plugins) -> None:
        self.package, self.plugins, self.root = package, plugins, root

    def solution(
        self, path: Path, language: str | None = None, entry: str | None = None
    ) -> Program:
        """One of the jury's solutions. Raises NoProgram or UnknownLanguage."""
        return self._program(path, self.files(path), language, entry)

    def tool(self, path: Path, helpers: Sequence[Path] = ()) -> Program:
        """A validator or a grader, which may bring scripts. Raises as `solution` does.

        The `helpers` lie beside it. A folder has its own, and takes none.
        """
        files = self.files(path)
        if not path.is_dir():
            beside = {
                f"{helper.name}/{name}" if helper.is_dir() else name: data
                for helper in helpers
                for name, data in self.files(helper).items()
            }
            return self._program(path, files | beside, self._language_name(path, files), path.name)
        if files.keys().isdisjoint(SCRIPTS):
            return self._program(path, files, None, None)
        files = {name: self.package.filled(data) for name, data in files.items()}
        files[_OUR_SCRIPT] = as_blob(BUILD_SCRIPT)
        return Program(label(path, self.root), SCRIPTED, files, _OUR_SCRIPT)

    def tools_in(self, folder: Path | None) -> list[Program]:
        """Those that judging needs, so one that cannot be run is an error."""
        found = []
        for path, helpers in programs_in(self.package, folder, self.plugins).items():
            with suppress(NoProgram):
                found.append(self.needed_tool(path, helpers))
        return found

    def needed_tool(self, path: Path, helpers: Sequence[Path] = ()) -> Program:
        try:
            return self.tool(path, helpers)
        except UnknownLanguage as error:
            raise GradeError(f"{shown(path)}: {error}") from error

    def files(self, path: Path) -> dict[str, Blob]:
        """A program's files, as they are saved."""
        files = self.package.files(path)
        if len(files) > MAX_PROGRAM_FILES:
            raise GradeError(f"{shown(path)}: it passes the limit of {MAX_PROGRAM_FILES:,} files")
        return files

    def prepared(
        self, path: Path, files: Mapping[str, Blob], language: Language
    ) -> dict[str, Blob]:
        """The files with constants filled in, and each source under an ending of the language's."""
        sources = {name for name, data in files.items() if self._is_source(name, data, language)}
        check_size(path, (files[name] for name in sources))
        renamed = {}
        for name, data in files.items():
            data = self.package.filled(data)
            if name in sources:
                data = _decoded(data, language)
                if PurePath(name).suffix not in language.extensions:
                    name = str(PurePath(name).with_suffix(language.extensions[0]))
            renamed[name] = data
        return renamed

    def _program(
        self, path: Path, files: Mapping[str, Blob], name: str | None, entry: str | None
    ) -> Program:
        name = name or self._language_name(path, files)
        if name not in self.plugins.languages:
            raise UnknownLanguage(f"it is in {name}, which is no language here")
        language = self.plugins.languages[name]
        if not path.is_dir():
            lone = PurePath(path.name)
            ending = lone.suffix if lone.suffix in language.extensions else language.extensions[0]
            entry = lone.stem + ending
            files = {entry if each == path.name else each: data for each, data in files.items()}
        files = self.prepared(path, files, language)
        own = {n: files[n].read() for n in files if n.lower().endswith((*language.extensions,))}
        main = _main(own, language, entry, self.package.folder.name.lower())
        if main is None:
            raise GradeError(f"{shown(path)}: it has no file in {name} to start from")
        others = tuple(n for n in files if n != main and (n in own or n.endswith(HEADERS)))
        return Program(label(path, self.root), name, files, main, other_sources=others)

    def _language_name(self, path: Path, files: Mapping[str, Blob]) -> str:
        found = (language_of(name, data, self.plugins) for name, data in files.items())
        counts = Counter(filter(None, found))
        if not counts:
            raise NoProgram
        # A helper script may lie beside the sources, and C beside C++.
        likeliest = [name for name in counts if counts[name] == max(counts.values())]
        for lesser in ("bash", "python", "c"):
            if len(likeliest) > 1 and lesser in likeliest:
                likeliest.remove(lesser)
        if len(likeliest) > 1:
            raise GradeError(f"{shown(path)}: it is unclear if it is in {' or '.join(likeliest)}")
        return likeliest[0]

    def _is_source(self, name: str, data: Blob, language: Language) -> bool:
        if PurePath(name).suffix in language.extensions:
            return True
        return language_of(name, data, self.plugins) == language.name


def check_size(program: Path, sources: Iterable[Blob]) -> None:
    """Refuse sources that are too large to be held in memory."""
    if sum(data.size for data in sources) > MAX_SOURCES:
        cause = f"its source code passes the limit of {MAX_SOURCES // MIB} MiB"
        raise GradeError(f"{shown(program)}: {cause}")


def _decoded(data: Blob, language: Language) -> Blob:
    with suppress(ValueError):  # its compiler will say what is wrong with it
        return as_blob(language.decode_source(data.read()))
    return data


def _main(
    own: Mapping[str, bytes], language: Language, entry: str | None, event: str
) -> str | None:
    """The source to start from. `entry` is the name of a file or of a class, if one is given."""
    if entry in own:
        return entry
    if entry and len(own) > 1:
        stems = (entry, entry.rpartition(".")[2], entry.rpartition(".")[2].removesuffix("Kt"))
        return next((n for n in own if PurePath(n).stem in stems), None)
    extensions = dict.fromkeys(language.extensions, language)
    with suppress(ValueError):
        return main_file(own, ["__main__", "main", event], extensions)
    unloaded = (name for name in own if not _is_named_in_others(name, own))
    return next(unloaded, next(iter(own), None))


def _is_named_in_others(name: str, sources: Mapping[str, bytes]) -> bool:
    stem = re.escape(PurePath(name).stem.encode())
    loading = re.compile(rb"\b(?:import|from|require|include|source)\b.{0,100}\b" + stem + rb"\b")
    return any(loading.search(data) for other, data in sources.items() if other != name)
