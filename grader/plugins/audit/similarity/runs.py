"""Turns programs into sets of short runs of tokens, in which order and files do not matter."""

from collections.abc import Iterable, Iterator

from markdown_it import MarkdownIt
from pygments.lexer import Lexer

from grader.model.attempt import Program
from grader.model.problem import Event
from grader.plugins.audit.similarity.reading import Listing, read
from grader.plugins.audit.similarity.stock import is_stock

_LENGTH = 5  # tokens


class Runs:
    """Numbers the runs of programs in one language, and reads each distinct program once."""

    def __init__(self, lexer: Lexer | None) -> None:
        self._lexer = lexer
        self._numbers: dict[tuple[str, ...], int] = {}
        self._known: dict[tuple[str, ...], frozenset[int]] = {}

    def of(self, program: Program) -> frozenset[int]:
        return self._of_texts(tuple(program.listings().values()))

    def given(self, event: Event, languages: Iterable[str]) -> frozenset[int]:
        """The runs of the code that an event hands to everybody."""
        texts = list(_code_blocks(event))
        for language in sorted(event.includes.keys() & languages):
            texts += (data.text() for data in event.includes[language].files.values())
        return frozenset().union(*(self._of_texts((text,)) for text in texts))

    def stock(self) -> frozenset[int]:
        """The runs of boilerplate among those read so far."""
        return frozenset(number for run, number in self._numbers.items() if is_stock(run))

    def _of_texts(self, texts: tuple[str, ...]) -> frozenset[int]:
        if texts not in self._known:
            listings = read({str(at): text for at, text in enumerate(texts)}, self._lexer)
            numbers = self._numbers
            self._known[texts] = frozenset(
                numbers.setdefault(run, len(numbers))
                for listing in listings.values()
                for run in _runs_in(listing)
            )
        return self._known[texts]


def _runs_in(listing: Listing) -> Iterator[tuple[str, ...]]:
    words = [word for word, _ in listing.compared()]
    return zip(*(words[skipped:] for skipped in range(_LENGTH)), strict=False)


def _code_blocks(event: Event) -> Iterator[str]:
    for statement in event.statements.values():
        for block in MarkdownIt().parse(statement):
            if block.type in ("fence", "code_block"):
                yield block.content
