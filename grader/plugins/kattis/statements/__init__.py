"""Turns a package's statements, in LaTeX, Markdown or PDF, into self-contained Markdown.

The converters are imported only when one is needed, since grading never reads a statement.
"""

import re
from collections.abc import Iterator, Mapping

from grader.model import Blob
from grader.plugins.kattis.statements.sources import UnusableFile, notice, read_text

_STATEMENT = re.compile(r"problem(?:\.([a-z]{2,3}(?:-[a-z0-9]+)*))?\.(md|tex|pdf)", re.IGNORECASE)
_BEST_FIRST = ("md", "tex", "pdf")


def read_statements(files: Mapping[str, Blob], constants: Mapping[str, str]) -> Mapping[str, str]:
    """Markdown by language code, from the files of a package's statement folder.

    Each is converted when it is first asked for. Bad content degrades, and never raises.
    """
    return _Statements(files, constants)


def stated_title(files: Mapping[str, Blob]) -> str | None:
    """The problem's name as a LaTeX statement gives it, in English if there is a choice."""
    from grader.plugins.kattis.statements.latex.title import title_in

    for name in _by_language(files, ("tex",)).values():
        if title := title_in(name, files):
            return title
    return None


class _Statements(Mapping[str, str]):
    def __init__(self, files: Mapping[str, Blob], constants: Mapping[str, str]) -> None:
        self._files, self._constants = files, constants
        self._names = _by_language(files, _BEST_FIRST)
        self._converted: dict[str, str] = {}

    def __getitem__(self, language: str) -> str:
        if language not in self._converted:
            name = self._names[language]
            try:
                markdown = self._convert(name)
            except UnusableFile as error:
                markdown = notice(f"{name} cannot be shown: {error}")
            self._converted[language] = markdown.strip("\n") + "\n"
        return self._converted[language]

    def __contains__(self, language: object) -> bool:
        return language in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        """It changes with the sources, so a server can tell an edit without converting any."""
        return f"Statements({self._files}, {self._constants})"

    def _convert(self, name: str) -> str:
        if _kind(name) == "md":
            from grader.plugins.kattis.statements.markdown import LARGEST_MARKDOWN, from_markdown

            source = read_text(self._files[name], LARGEST_MARKDOWN)
            return from_markdown(source, self._files, self._constants)
        if _kind(name) == "tex":
            from grader.plugins.kattis.statements.latex.document import from_latex

            return from_latex(name, self._files, self._constants)
        from grader.plugins.kattis.statements.pdf import from_pdf

        return from_pdf(self._files[name])


def _by_language(files: Mapping[str, Blob], kinds: tuple[str, ...]) -> dict[str, str]:
    """Each language's file of the first kind that it has, with English first."""
    names: dict[str, str] = {}
    for kind in kinds:
        for name in sorted(files):
            if (match := _STATEMENT.fullmatch(name)) and _kind(name) == kind:
                names.setdefault((match[1] or "en").lower(), name)
    order = sorted(names, key=lambda code: (code.partition("-")[0] != "en", code))
    return {code: names[code] for code in order}


def _kind(name: str) -> str:
    return name.rpartition(".")[2].lower()
