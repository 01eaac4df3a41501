"""Finds each language's statement among the files of a package's statement folder."""

import re
from collections.abc import Mapping

from grader.model import Blob
from grader.statements import Statement, Statements, english_first
lazy from grader.statements.latex.title import title_in

_STATEMENT = re.compile(r"problem(?:\.([a-z]{2,3}(?:-[a-z0-9]+)*))?\.(md|tex|pdf)", re.IGNORECASE)
_BEST_FIRST = ("md", "tex", "pdf")


def read_statements(files: Mapping[str, Blob], constants: Mapping[str, str]) -> Statements:
    names = _by_language(files, _BEST_FIRST)
    return Statements({code: Statement(name, files, constants) for code, name in names.items()})


def stated_title(files: Mapping[str, Blob]) -> str | None:
    """The problem's name as a LaTeX statement gives it, in English if there is a choice."""
    names = _by_language(files, ("tex",))
    return next(filter(None, (title_in(names[code], files) for code in english_first(names))), None)


def _by_language(files: Mapping[str, Blob], kinds: tuple[str, ...]) -> dict[str, str]:
    """Each language's file of the first kind that it has."""
    names: dict[str, str] = {}
    for kind in kinds:
        for name in sorted(files):
            if (match := _STATEMENT.fullmatch(name)) and match[2].lower() == kind:
                names.setdefault((match[1] or "en").lower(), name)
    return names
