"""Gives a program's files the names that they have in its working directory."""

import re
from pathlib import PurePath

from grader.core.languages.base import Language
from grader.model import Blob, Program

_NOT_BUILT = re.compile(r"(target|obj|build|out|dist|tests?|src/test)/", re.IGNORECASE)


class Sources:
    """A program's files by their names: `script` is the main one's, and `others` has the rest.

    A lone file is named `entry`, so that what its author called it cannot hide a module or confuse
    a compiler. Those of a folder or a zip keep their names, by which they find each other.
    """

    def __init__(self, language: Language, program: Program) -> None:
        self._language = language
        self.usual_name = "entry" + PurePath(program.main).suffix.lower()
        came_alone = PurePath(program.file).name == program.main or len(program.files) == 1
        self.names = {name: name for name in program.files}  # ours, by their author's
        if (came_alone or program.own) and self.usual_name not in program.files:
            self.names[program.main] = self.usual_name
        for name, ours in self.names.items():
            if self._is_source(name):
                wanted = language.file_name(ours, program.files[name].text())
                if wanted not in self.names.values():
                    self.names[name] = wanted
        self.script = self.names[program.main]
        self.others: dict[str, Blob] = {
            self.names[name]: data for name, data in program.files.items() if name != program.main
        }

    @property
    def in_language(self) -> tuple[str, ...]:
        """Those to build, which leaves out a project's tests and its earlier builds."""
        sources = list(filter(self._is_source, self.others))
        if not _NOT_BUILT.match(self.script):
            sources = [name for name in sources if not _NOT_BUILT.match(name)]
        return (self.script, *sources)

    def _is_source(self, name: str) -> bool:
        return name.lower().endswith((*self._language.extensions,))
