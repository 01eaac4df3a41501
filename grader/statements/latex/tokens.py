"""Cuts LaTeX into tokens. This is where comments go, so no later step can let one through."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

# Verbatim text goes on as the argument of one of these, in hex, where nothing can misread it.
INLINE_CODE, CODE_BLOCK = "VerbatimInline", "VerbatimBlock"

_TOKEN = re.compile(
    r"""
      (?P<comment> %[^\n]* (?:\n[ \t]*+(?!\n))?
        | \\begin[ ]*\{comment\} .*? (?:\\end[ ]*\{comment\}|\Z) )
    | \\begin[ ]*\{(?P<environment>(?:v|[BL]?V)erbatim\*?|alltt|lstlisting|minted)\}
        (?P<block>.*?)
        (?: (?P<end>\\end[ ]*\{(?P=environment)\}) | \Z )
    | \\(?:[vV]erb(?P<starred>\*)?|lstinline(?:\[[^\]\n]{0,200}\])?|mintinline\{\w+\})
        (?: \{(?P<braced>[^}\n]{0,500})\} | (?P<mark>[^a-zA-Z\s])(?P<code>[^\n]{0,500}?)(?P=mark) )
    | (?P<link>\\(?:url|href)) [ ]* \{ (?P<address>[^\s{}%]*+%[^\s{}]*+) \}
    | \\[a-zA-Z]+ | \\. | \#[1-9] | .
    """,
    re.VERBOSE | re.DOTALL,
)
_PACKED = re.compile(rf"\\(?:{INLINE_CODE}|{CODE_BLOCK})\{{((?:[0-9a-f]{{2}})*+)\}}")
_OPTIONS = re.compile(r"\A(?:\[[^\]]*\])?(?:\{\w+\})?[ \t]*(?:%.*)?")


class Token(NamedTuple):
    text: str
    origins: frozenset[str] = frozenset()  # the macros and files that it came out of


def tokenize(source: str) -> Iterator[str]:
    for match in _TOKEN.finditer(source):
        if match["environment"]:
            yield verbatim(CODE_BLOCK, _block(match))
        elif match["mark"] or match["braced"] is not None:
            code = match["code"] or match["braced"] or ""
            yield verbatim(INLINE_CODE, code.replace(" ", "␣") if match["starred"] else code)
        elif match["link"]:
            address = re.sub(r"\\*%", r"\\%", match["address"])
            yield from (match["link"], "{", *tokenize(address), "}")
        elif not match["comment"]:
            yield "\\ " if match[0] == "\\\n" else match[0]


def tokens_of(source: str) -> list[Token]:
    return [Token(text) for text in tokenize(source)]


def _block(match: re.Match[str]) -> str:
    block = match["block"]
    if not match["environment"].startswith(("verbatim", "alltt")):
        block = _OPTIONS.sub("", block)
    # The rest of the line that opens it, and the start of the one that ends it, are no lines.
    block = block.lstrip(" \t") if block.lstrip(" \t").startswith("\n") else block
    block = block.removeprefix("\n").rstrip(" \t")
    if match["environment"].endswith("*"):
        block = block.replace(" ", "␣")
    # With no end, what follows was never meant to be verbatim, and its comments are comments.
    return block if match["end"] else re.sub("%.*", "", block)


def verbatim(command: str, text: str) -> str:
    return f"\\{command}{{{text.encode(errors='replace').hex()}}}"


def unpacked(argument: str) -> str:
    """The text that `verbatim` was given."""
    return bytes.fromhex(argument).decode(errors="replace")


def restored(source: str, spell: Callable[[str], str] = str) -> str:
    """The source with its verbatim text back in, as `spell` writes it."""
    return _PACKED.sub(lambda match: spell(unpacked(match[1])), source)


def joined(texts: Iterable[str]) -> str:
    """Source that is read back as the same tokens."""
    parts, after_word = [], False
    for text in filter(None, texts):
        parts.append(" " + text if after_word and text[0].isalpha() else text)
        after_word = text[0] == "\\" and text[1:].isalpha()
    return "".join(parts)


def spelt(tokens: Iterable[Token]) -> str:
    return joined(token.text for token in tokens)


class Reader:
    """Hands out tokens and arguments, and takes tokens back to be read next."""

    def __init__(self) -> None:
        self._stack: list[Token] = []

    @classmethod
    def of(cls, source: str) -> Reader:
        reader = cls()
        reader.push(tokens_of(source))
        return reader

    def __bool__(self) -> bool:
        return bool(self._stack)

    def push(self, tokens: list[Token]) -> None:
        self._stack += reversed(tokens)

    def take(self) -> Token:
        return self._stack.pop()

    def peek(self) -> str:
        return self._stack[-1].text if self._stack else ""

    def skip(self, text: str) -> bool:
        """Takes a token if it is the next, after any spaces. Otherwise the spaces stay."""
        for depth in range(1, min(len(self._stack), 80) + 1):
            if self._stack[-depth].text == text:
                del self._stack[-depth:]
                return True
            if not self._stack[-depth].text.isspace():
                break
        return False

    def argument(self) -> list[Token]:
        while self.peek().isspace():
            self.take()
        if self.skip("{"):
            return self.until("}")
        return [self.take()] if self else []

    def option(self) -> list[Token] | None:
        return self.until("]") if self.skip("[") else None

    def name(self) -> str:
        """An argument that is a name, as text."""
        return "".join(token.text for token in self.argument()).strip()

    def file_name(self) -> str:
        """A name in braces, or else up to the next space."""
        if self.skip("{"):
            tokens = self.until("}")
        else:
            tokens = self.argument()
            while self.peek().strip():
                tokens.append(self.take())
        return "".join(token.text for token in tokens).replace(r"\_", "_")

    def drop_from(self, origins: frozenset[str]) -> None:
        """Drops the rest of the file that tokens with these origins are in."""
        while self._stack and self._stack[-1].origins >= origins:
            self._stack.pop()

    def until(self, end: str) -> list[Token]:
        """All before the next `end` that is outside braces, which is taken too."""
        tokens, depth = [], 0
        while self and ((token := self.take()).text != end or depth > 0):
            depth += (token.text == "{") - (token.text == "}")
            tokens.append(token)
        return tokens
