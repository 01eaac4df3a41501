"""A place in a script's tokens, from which the parser reads on."""

from collections.abc import Callable

from ..errors import CompileError
from .lexer import Kind, tokenize
from .nodes import Name

SEPARATORS = ("\n", ":")


class Cursor:
    def __init__(self, text: str) -> None:
        self._tokens = list(tokenize(text))
        self.position = 0
        self.token = self._tokens[0]

    @property
    def line(self) -> int:
        return self.token.line

    @property
    def at_end(self) -> bool:
        return self.token.kind is Kind.END

    @property
    def next_word(self) -> str:
        """The word of the token after this one."""
        return "" if self.at_end else self._tokens[self.position + 1].word

    @property
    def next_is_name(self) -> bool:
        return not self.at_end and self._tokens[self.position + 1].kind is Kind.NAME

    def move_to(self, position: int) -> None:
        self.position = min(position, len(self._tokens) - 1)
        self.token = self._tokens[self.position]

    def advance(self) -> None:
        self.move_to(self.position + 1)

    def at(self, *words: str) -> bool:
        return self.token.word in words

    def accept(self, *words: str) -> str:
        """Pass the token if it is one of these words, and give that word."""
        word = self.token.word
        if word not in words:
            return ""
        self.advance()
        return word

    def expect(self, word: str) -> None:
        if not self.accept(word):
            raise self.error(f"Expected '{word.title()}'")

    def name(self) -> Name:
        if self.token.kind is not Kind.NAME:
            raise self.error("Expected identifier")
        name = Name(self.token.value)
        self.advance()
        return name

    def listed[T](self, read: Callable[[], T]) -> list[T]:
        """One or more of something, with commas between."""
        items = [read()]
        while self.accept(","):
            items.append(read())
        return items

    def skip_separators(self) -> None:
        while self.accept(*SEPARATORS):
            pass

    def at_end_of_statement(self) -> bool:
        return self.at_end or self.at(*SEPARATORS, "else", "end")

    def expect_end_of_statement(self) -> None:
        if not self.at_end_of_statement():
            raise self.error("Expected end of statement")

    def error(self, description: str, subject: str = "") -> CompileError:
        return CompileError(description, self.line, subject)
