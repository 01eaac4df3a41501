"""Reads a package's programs from their sources, each with the resources that it uses."""

import re
from functools import cached_property
from pathlib import PurePath

from msgspec.structs import replace

from grader import Blob, GradeError
from grader.formats import Program, as_blob, shown
from grader.plugins.polygon.descriptor import Element
from grader.plugins.polygon.variants import variant_for

_PYTHON_2 = re.compile(r"python\.(2|pypy2)")
_LARGEST_SCANNED = 4 << 20  # bytes; a larger resource is data, and names no other
# As a program names a file, and as Python names a module
_NAMED = re.compile(r"""["<'](?:\./)?([\w.+-]+)(?=[">'])|^[ \t]*(?:from|import) +(\w+)""", re.M)


class Programs:
    """Reads one package's programs, and raises GradeError for any that cannot be run here."""

    def __init__(self, problem: Element) -> None:
        self._problem, self._folder = problem, problem.folder
        self._read: dict[str, Program] = {}
        self._resources = {}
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
        return replace(program, language=program.runs_as or program.language, runs_as="")

    def generator(self, name: str) -> Program | None:
        """The one that a test's command calls so."""
        holder = self._executables.get(name.lower().removesuffix(".exe"))
        return self.tool(holder) if holder else None

    @cached_property
    def _executables(self) -> dict[str, Element]:
        every = self._problem.all("files/executables/executable")
        sources = ((each, each.first("source")) for each in every)
        return {PurePath(source.path()).stem.lower(): each for each, source in sources if source}

    def _program(self, path: str, source_type: str) -> Program:
        if _PYTHON_2.match(source_type):
            raise GradeError(f"{shown(self._folder.path / path)}: Python 2 is not supported")
        program = self._folder.program(path)
        # Only Windows knows this way to print a long long. Elsewhere it prints a wrong number.
        text = program.source.replace("%I64", "%ll")
        files = {**self._used_by(text), program.main: as_blob(text)}
        return replace(program, files=files, runs_as=variant_for(program.language, source_type))

    def _used_by(self, source: str) -> dict[str, Blob]:
        """Any other resource stays out, since one with a `main` of its own would be compiled in."""
        used: dict[str, Blob] = {}
        pending = [source]
        while pending:
            for file, module in _NAMED.findall(pending.pop()):
                if (name := file or f"{module}.py") in self._resources and name not in used:
                    used[name] = data = self._folder.file(self._resources[name])
                    if name != "testlib.h" and data.size <= _LARGEST_SCANNED:
                        pending.append(data.text())
        return used
