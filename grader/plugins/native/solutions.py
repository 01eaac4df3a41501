"""Reads an event's references and mistakes."""

import re
from pathlib import Path, PurePath

from grader.core.contest.layout import event_name
from grader.core.entries.programs import read_program
from grader.core.entries.several.program import is_several, read_several
from grader.core.loading import Plugins
from grader.errors import suggestion
from grader.files.reading import find, listing, shown, subfolder
from grader.model import Mistake, PluginCode, Program, Verdict
from grader.plugins.native.comments import first_comment

_ONE_FILE = re.compile(r"reference([-_.].*)?\.\w+", re.IGNORECASE)
_SEVERAL = re.compile(r"reference(-.*|\.zip)?", re.IGNORECASE)
_IMPORTS_REFERENCE = re.compile(r"^[ \t]*(from|import) .*\breference\b", re.MULTILINE)
_STATED_VERDICT = re.compile(r"\bverdict: *([a-z]+(?:-[a-z]+)+)")
_FAULTS = (
    *(Verdict.WRONG_ANSWER, Verdict.PARTIALLY_ACCEPTED, Verdict.RUNTIME_ERROR, Verdict.RULE_BROKEN),
    *(Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT),
)


class Solutions:
    """Reads an event's programs. One that cannot be read only adds to `notices`."""

    def __init__(self, folder: Path, root: Path, plugins: Plugins, notices: list[str]) -> None:
        self._folder, self._root, self._plugins, self._notices = folder, root, plugins, notices

    def references(self, plugin: PluginCode | None) -> tuple[Program, ...]:
        """In the order in which they are asked to answer generated cases."""
        files, several = [], []
        for path in listing(self._folder):
            if is_several(path) and _SEVERAL.fullmatch(path.name):
                several.append(path)
            elif _ONE_FILE.fullmatch(path.name):
                files.append(path)
        files.sort(key=lambda path: path.name.lower() != "reference.py")
        found = [self._one_file(path) for path in files]
        # An event that can do without them may keep data or tools under such a name, and a script
        # among those would be a reference that fails.
        named_only = bool(plugin or any(found))
        for path in several:
            if not (plugin and _is_package(path, plugin)):
                found.append(self._several(path, named_only=named_only))
        return tuple(filter(None, found))

    def mistakes(self) -> tuple[Mistake, ...]:
        mistakes = []
        for path in listing(subfolder(self._folder, "mistakes")):
            if program := self._several(path) if is_several(path) else self._one_file(path):
                comment = self._plugins.languages[program.language].comment
                hint, verdict = self._hint(path, first_comment(program.source, comment))
                mistakes.append(Mistake(PurePath(program.file).name, hint, program, {}, verdict))
        return tuple(mistakes)

    def _hint(self, path: Path, comment: str) -> tuple[str, Verdict | None]:
        """A mistake's comment, less the verdict that it says the mistake should get."""
        stated = _STATED_VERDICT.search(comment)
        if stated is None:
            return comment, None
        if stated[1] not in _FAULTS:
            self._ignore(
                f"{shown(path)}: no verdict is {stated[1]}; {suggestion(stated[1], _FAULTS)}"
            )
            return comment, None
        return " ".join(comment.replace(stated[0], "").split()), Verdict(stated[1])

    def _one_file(self, path: Path) -> Program | None:
        if path.is_dir() or path.suffix.lower() not in self._plugins.extensions:
            self._ignore(f"{shown(path)} is no program in a language that is known here")
            return None
        try:
            return read_program(path, self._root, self._plugins)
        except ValueError as error:
            self._ignore(f"{shown(path)}: {error}")
            return None

    def _several(self, path: Path, *, named_only: bool = False) -> Program | None:
        event = event_name(self._folder)
        try:
            return read_several(
                path, self._root, self._plugins, event, follow=True, named_only=named_only
            )
        except ValueError as error:
            self._ignore(f"{shown(path)}: {error}")
            return None

    def _ignore(self, reason: str) -> None:
        self._notices.append(f"{reason} (ignored)")


def _is_package(path: Path, plugin: PluginCode) -> bool:
    """Whether it is part of the plugin's own code."""
    if path.name.lower() != "reference":
        return False
    modules = [data for name, data in plugin.files.items() if re.fullmatch(r"[^/]*\.py", name)]
    imported = any(_IMPORTS_REFERENCE.search(module.text()) for module in modules)
    return imported or bool(find(path, "__init__.py", unique=False))
