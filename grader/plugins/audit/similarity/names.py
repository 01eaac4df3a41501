"""Tells the names that an author chose from those of the language and its libraries.

Pygments knows few of a library's names, so this goes by how a program uses each word.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from grader.plugins.audit.similarity.lexing import Kind, Token

# A bare word is a command or a function there, unless the program binds it.
_WITHOUT_BRACKETS = frozenset({"bash", "haskell", "perl", "php", "powershell"})
_WITH_SIGILS = frozenset({"bash", "perl", "php", "powershell"})
_DEFINES = re.compile(
    r"(?i:class|data|def|define|enum|filter|fn|fun|func|function|interface|newtype|object|record"
    r"|struct|sub|trait|type)"
)
_DECLARES = frozenset({"as", "dim", "for", "let", "local", "val", "var"})
_ASSIGNS = frozenset({"=", ":=", "+=", "-="})
_REACHES = frozenset({".", "::", "->"})
_IMPORT = re.compile(
    r"(?:import|from|using|use|package|#[ \t]*include)\b(?![ \t]*[=(.])[^;\n]{0,200}"
)
_IN_PATTERNS = frozenset("()[],:@!_")


class Use(Enum):
    """What one occurrence of a word says about it."""

    DEFINED = auto()  # as a routine or a type
    BOUND = auto()
    BARE = auto()
    MEMBER = auto()
    METHOD = auto()
    IMPORTED = auto()
    SILENT = auto()


def uses_of(text: str, tokens: Sequence[Token], dialect: str) -> list[Use | None]:
    """How each token is used, if it is a name. All the tokens of an import are `IMPORTED`."""
    words = [token.text for token in tokens] + ["", ""]
    headers = set(_headers(words))
    uses: list[Use | None] = []
    import_end = 0
    for at, token in enumerate(tokens):
        if token.start >= import_end and (found := _IMPORT.match(text, token.start)):
            starts_line = at == 0 or "\n" in text[tokens[at - 1].end : token.start]
            import_end = found.end() if starts_line or words[at - 1] == ";" else 0
        if token.start < import_end:
            uses.append(Use.BOUND if words[at - 1] == "as" else Use.IMPORTED)
        elif token.kind in (Kind.NAME, Kind.BUILTIN):
            uses.append(Use.DEFINED if at in headers else _use(token, words, at, dialect))
        else:
            uses.append(None)
    if dialect == "haskell":
        for at in _in_patterns(text, tokens):
            uses[at] = Use.BOUND
    return uses


def chosen(words: Sequence[str], uses: Sequence[Use | None]) -> list[bool]:
    """Whether each word of a whole program is a name of its author's."""
    by_use: dict[Use | None, set[str]] = {use: set() for use in (None, *Use)}
    for word, use in zip(words, uses, strict=True):
        by_use[use].add(word)
    routines = by_use[Use.DEFINED]
    own = routines | by_use[Use.BOUND] | (by_use[Use.BARE] - by_use[Use.IMPORTED])
    return [
        use not in (None, Use.IMPORTED) and word in (routines if use is Use.METHOD else own)
        for word, use in zip(words, uses, strict=True)
    ]


def _use(token: Token, words: Sequence[str], at: int, dialect: str) -> Use:
    before, after = words[at - 1], words[at + 1]
    if _DEFINES.fullmatch(before):
        return Use.DEFINED
    if dialect in _WITH_SIGILS and _has_sigil(words, at):
        return Use.SILENT if token.text == "_" else Use.BOUND
    if after in _ASSIGNS:
        # After a bracket or a comma, it may be a library's keyword argument.
        return Use.SILENT if before in ("(", ",") else Use.BOUND
    if before in _REACHES and words[at - 2] != ".":
        return Use.METHOD if after == "(" else Use.MEMBER
    if before.lower() in _DECLARES and token.text[0].islower():
        return Use.BOUND
    is_macro = after == "!" and dialect == "rust"
    if after == "(" and dialect == "vbscript" and before.lower() in ("dim", "redim"):
        return Use.BOUND
    if after in ("(", ".", "::") or is_macro or before == "new" or token.kind is Kind.BUILTIN:
        return Use.SILENT
    return Use.SILENT if dialect in _WITHOUT_BRACKETS else Use.BARE


def _has_sigil(words: Sequence[str], at: int) -> bool:
    before = words[at - 1]
    if before in ("{", "#"):
        return words[at - 2] == "$" or (words[at - 2] == "{" and words[at - 3] == "$")
    return before.endswith(("$", "@", "${", "$#"))


def _headers(words: Sequence[str]) -> Iterator[int]:
    """Where a routine is defined with no keyword, as in `int twice(int n) {`."""
    opened: list[int] = []
    for at, word in enumerate(words):
        if word == "(":
            opened.append(at)
        elif word == ")" and opened:
            name = opened.pop() - 1
            is_called = words[name - 1] in ("if", "while", "in", "new", "match", *_REACHES)
            if words[at + 1] in ("{", "throws", "const") and not is_called:
                yield name


def _in_patterns(text: str, tokens: Sequence[Token]) -> Iterator[int]:
    """The names that Haskell binds: those that lead up to `=`, an arrow or a guard."""
    pending: list[int] = []
    is_guard = False
    for at, token in enumerate(tokens):
        if at and "\n" in text[tokens[at - 1].end : token.start] and token.text != "|":
            pending, is_guard = [], False
        if token.text in ("=", "|", "->") or text.startswith("<-", token.start):
            if not (is_guard and token.text == "="):
                yield from pending
            pending, is_guard = [], token.text == "|"
        elif token.kind is Kind.NAME:
            pending.append(at)
        elif token.kind is not Kind.BUILTIN and not (
            token.text in _IN_PATTERNS or token.text.isdigit()
        ):
            pending = []
