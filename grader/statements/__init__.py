"""Turns statements, in LaTeX, Markdown or PDF, into self-contained Markdown, for any format.

The converters are imported only when one is needed, since grading never reads a statement.
"""

from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct

from grader.model import Blob
from grader.statements.illustrated import Illustrated
from grader.statements.sources import LARGEST_MARKDOWN, UnusableFile, notice, read_text, versions
lazy from grader.statements.latex.document import from_latex
lazy from grader.statements.markdown import from_markdown
lazy from grader.statements.pdf import from_pdf


class Statement(Struct, frozen=True):
    """The file `name`, among the `files` that it may include or show. Its ending tells its kind."""

    name: str
    files: Mapping[str, Blob]
    constants: Mapping[str, str] = {}
    preamble: str = ""  # LaTeX that defines the format's own commands

    def markdown(self) -> str:
        """Bad content degrades, and never raises."""
        try:
            return self._converted().strip("\n") + "\n"
        except UnusableFile as error:
            return notice(f"{self.name} cannot be shown: {error}") + "\n"

    def _converted(self) -> str:
        match self.name.rpartition(".")[2].lower():
            case "tex":
                return from_latex(self.name, self.files, self.constants, self.preamble)
            case "pdf":
                return from_pdf(self.files[self.name])
        source = read_text(self.files[self.name], LARGEST_MARKDOWN)
        return from_markdown(source, self.files, self.constants)

    def __repr__(self) -> str:
        return repr((self.name, versions(self.files), dict(self.constants)))


class Statements(Mapping[str, str]):
    """Markdown by language code, with English first. Each is converted when first asked for."""

    def __init__(self, sources: Mapping[str, Statement | Illustrated]) -> None:
        self._sources = {code: sources[code] for code in english_first(sources)}
        self._converted: dict[str, str] = {}

    def with_images(self, copy: Callable[[Blob], Blob]) -> Statements:
        """With a copy of each image that lies beside an `Illustrated`."""
        return Statements(
            {
                code: source.with_images(copy) if isinstance(source, Illustrated) else source
                for code, source in self._sources.items()
            }
        )

    def with_files(self) -> tuple[dict[str, str], dict[str, Blob]]:
        texts, files = dict[str, str](), dict[str, Blob]()
        for code, source in self._sources.items():
            texts[code], own = (
                source.with_files() if isinstance(source, Illustrated) else (self[code], {})
            )
            files |= own
        return texts, files

    def __getitem__(self, language: str) -> str:
        if language not in self._converted:
            self._converted[language] = self._sources[language].markdown()
        return self._converted[language]

    def __contains__(self, language: object) -> bool:
        return language in self._sources

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)

    def __repr__(self) -> str:
        """The record keeps its digest, to tell an edit without converting any source."""
        return repr(self._sources)


def handed_out(statements: Mapping[str, str]) -> tuple[Mapping[str, str], Mapping[str, Blob]]:
    """Any format's Markdown by language code, and the files that must lie beside it in a pack."""
    return statements.with_files() if isinstance(statements, Statements) else (statements, {})


def english_first(by_language: Mapping[str, object]) -> list[str]:
    return sorted(by_language, key=lambda code: (code.partition("-")[0] != "en", code))
