"""Reads a package's programs from their sources, each with the resources that it uses."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import PurePath

from msgspec.structs import replace

from grader import GradeError
from grader.formats import Program, as_blob, shown
from grader.plugins.polygon.descriptor import Element
from grader.plugins.polygon.variants import variant_for

_PYTHON_2 = re.compile(r"python\.(2|pypy2)")
_C_ENDINGS = (".h", ".hh", ".hpp", ".hxx", ".inc", ".c", ".cc", ".cpp")
_LARGEST_SCANNED = 4 << 20  # bytes; a larger resource is data, and names no other
# As a program names a file, and as Python names a module
_NAMED = re.compile(r"""["<'](?:\./)?([\w.+-]+)(?=[">'])|^[ \t]*(?:from|import) +(\w+)""", re.M)


class Programs:
    """Reads one package's programs, and raises GradeError for any that cannot be run here."""

    def __init__(self, problem: Element) -> None:
        self._problem, self._folder = problem, problem.folder
        self._read: dict[str, Program] = {}
        self._resources = {}
        self._linked = problem.all("files/resources/file[assets]")
        for each in problem.all("files/resources/file"):
            if each.all("assets/asset[@name='solution']"):
                each.fail(f"is the grader {each.path()}, and graders are not supported")
            self._resources[PurePath(each.path()).name] = each.path()

    def solution(self, holder: Element) -> Program:
        """That of an element's `<source>`."""
        source = holder.one("source")
        if (path := source.path()) not in self._read:
            self._read[path] = self._program(path, source.get("type"))
        return self._read[path]

    def tool(self, holder: Element) -> Program:
        """A checker, an interactor, a validator or a generator, which is nobody's attempt."""
        program = self.solution(holder)
        if "ru.ifmo.testlib" in program.source:
            holder.fail("needs testlib for Java, which is not supported")
        program = self._with(program, self._compiled_with(holder))
        return replace(program, language=program.runs_as or program.language, runs_as="")

    def generator(self, name: str, args: Iterable[str]) -> Program | None:
        """The one that a test's command calls so, with any resources that the command names."""
        holder = self._executables.get(name.lower().removesuffix(".exe"))
        return self._with(self.tool(holder), args) if holder else None

    def _compiled_with(self, holder: Element) -> list[str]:
        """The resources that the package gives to this kind of tool in this language."""
        source_type = holder.one("source").get("type")
        return [
            PurePath(each.path()).name
            for each in self._linked
            if each.all(f"assets/asset[@name='{holder.tag}']")
            and any(fnmatchcase(source_type, p or "*") for p in each.get("for-types").split(";"))
        ]

    @cached_property
    def _executables(self) -> dict[str, Element]:
        every = self._problem.all("files/executables/executable")
        sources = ((each, each.first("source")) for each in every)
        return {PurePath(source.path()).stem.lower(): each for each, source in sources if source}

    def _program(self, path: str, source_type: str) -> Program:
        where = shown(self._folder.path / path)
        if _PYTHON_2.match(source_type):
            raise GradeError(f"{where}: Python 2 is not supported")
        if not self._folder.is_source(path):
            raise GradeError(f"{where}: its type, {source_type or 'none'}, is not supported")
        program = self._folder.program(path)
        main, language = program.main, program.language
        if source_type.startswith("cpp.") and language == "c":  # Polygon goes by the type alone
            main, language = f"{PurePath(main).stem}.cpp", "cpp"
        files = {main: as_blob(_portable(program.source.encode()))}
        variant = variant_for(language, source_type)
        program = replace(program, language=language, main=main, files=files, runs_as=variant)
        return self._with(program, _named_in(program.source))

    def _with(self, program: Program, names: Iterable[str]) -> Program:
        """With those of the names that are resources, and with what they name in turn.

        Any other resource stays out, since one with a `main` of its own would be compiled in.
        """
        files, pending = dict(program.files), list(names)
        while pending:
            if (name := pending.pop()) in self._resources and name not in files:
                files[name] = data = self._folder.file(self._resources[name])
                if name != "testlib.h" and data.size <= _LARGEST_SCANNED:
                    pending += _named_in(data.text())
                    if name.endswith(_C_ENDINGS):
                        files[name] = as_blob(_portable(data.read()))
        return program if len(files) == len(program.files) else replace(program, files=files)


def _named_in(source: str) -> list[str]:
    return [file or f"{module}.py" for file, module in _NAMED.findall(source)]


def _portable(source: bytes) -> bytes:
    """Only Windows knows this way to print a long long. Elsewhere it prints a wrong number."""
    return source.replace(b"%I64", b"%ll")
