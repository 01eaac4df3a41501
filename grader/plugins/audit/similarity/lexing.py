"""Cuts a source into tokens, without its comments, in a bounded time."""

import re
import time
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Keyword, Name, Operator, String, _TokenType, is_token_subtype
from pygments.util import ClassNotFound

# Some of Pygments' patterns take quadratic time or worse, and one match cannot be interrupted.
# So it sees no long text, and no long stretch of blanks or of one word.
_LONGEST_LEXED = 32 * 1024
_STRETCH = re.compile(r"(?<!\s)\s{200}|(?<!\w)\w{500}")

_PIECE = re.compile(
    r"\d\w*(?:\.\d\w*)?|[^\W\d]\w*|[-+*/%&|^<>=!:]=|->|=>|::|\+\+|--|&&|\|\||\*\*|//|\S"
)
_INTERPOLATED = re.compile(r"(?:\$[{#]?|@|\{(?=\w+[:}]))([^\W\d]\w*)")
_QUOTED = r"""(?P<string>"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.){0,80}+')"""
_SLASHES = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"
_COMMENTS = {
    **dict.fromkeys(("c", "cpp", "csharp", "go", "java", "javascript", "kotlin", "rust"), _SLASHES),
    **dict.fromkeys(("bash", "perl", "powershell", "python", "ruby"), r"(?<![${])#.*"),
    **dict.fromkeys(("haskell", "lua"), r"--.*"),
    "vbscript": r"'.*",
}
_USUAL_KEYWORDS = re.compile(
    r"and|bool|break|case|char|class|const|continue|def|do|double|elif|else|end|float|fn|for"
    r"|foreach|from|fun|func|function|if|import|in|int|let|long|my|new|not|or|public|return"
    r"|static|struct|sub|switch|then|val|var|void|while"
)

_DOCSTRING = re.compile(r"^[ \t]{0,40}(\"{3}|'{3}).{1,1000}?\1", re.MULTILINE | re.DOTALL)


class Kind(Enum):
    KEYWORD = auto()
    BUILTIN = auto()
    NAME = auto()
    STRING = auto()
    SIGN = auto()  # a number, an operator or punctuation
    COMMENT = auto()


_KINDS = (  # the first that fits
    (Comment.Preproc, Kind.NAME),
    (Comment.PreprocFile, Kind.NAME),
    (Comment, Kind.COMMENT),
    (String.Doc, Kind.COMMENT),
    (String.Interpol, Kind.NAME),
    (String.Symbol, Kind.NAME),
    (String, Kind.STRING),
    (Name.Builtin, Kind.BUILTIN),
    (Keyword.Type, Kind.BUILTIN),
    (Keyword, Kind.KEYWORD),
    (Operator, Kind.KEYWORD),
)


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int


class Span(NamedTuple):
    kind: Kind
    start: int
    end: int


def lexer_for(language: str, file: str) -> Lexer | None:
    """The lexer of a language, or else that of a file's name."""
    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        try:
            return get_lexer_for_filename(file)
        except ClassNotFound:
            return None


def dialect_of(lexer: Lexer | None) -> str:
    """One name for all the languages that a lexer reads."""
    return lexer.aliases[0] if lexer and lexer.aliases else ""


def tokens_of(text: str, lexer: Lexer | None, most: int, deadline: float) -> list[Token]:
    """The first tokens of a text. Pygments gives way when the thread's time passes `deadline`."""
    if (spans := _lexed(text, lexer, deadline)) is None:
        return list(islice(map(_guessed, _cut(text, _scanned(text, dialect_of(lexer)))), most))
    return list(islice(_cut(text, spans), most))


def spans_of(text: str, lexer: Lexer | None, deadline: float) -> Iterable[Span]:
    """All of a text, for colouring it. Where Pygments gives way, only comments and strings show."""
    return _lexed(text, lexer, deadline) or _scanned(text, dialect_of(lexer))


def comments_of(text: str, lexer: Lexer | None) -> list[str]:
    """By their usual signs alone, which spares a second lexing of every entry."""
    spans = _scanned(text[:_LONGEST_LEXED], dialect_of(lexer))
    comments = [text[start:end] for kind, start, end in spans if kind is Kind.COMMENT]
    return comments + [found[0] for found in _DOCSTRING.finditer(text, 0, _LONGEST_LEXED)]


def _lexed(text: str, lexer: Lexer | None, deadline: float) -> list[Span] | None:
    if (
        not lexer
        or len(text) > _LONGEST_LEXED
        or _STRETCH.search(text)
        or time.thread_time() > deadline
    ):
        return None
    spans: list[Span] = []
    kinds: dict[_TokenType, Kind] = {}
    last, start, end = Kind.NAME, 0, 0
    # Some lexers give wrong positions, and most need line ends of one kind.
    same_length = text.replace("\r\n", " \n").replace("\r", "\n") + "\n"
    for count, (_, type_, value) in enumerate(lexer.get_tokens_unprocessed(same_length)):
        if count % 8 == 0 and time.thread_time() > deadline:
            return None
        kind = kinds.get(type_) or kinds.setdefault(type_, _kind_of(type_))
        if kind is not last:
            spans.append(Span(last, start, min(end, len(text))))
            last, start = kind, end
        end += len(value)
    return [*spans, Span(last, start, min(end, len(text)))]


def _kind_of(type_: _TokenType) -> Kind:
    return next((kind for parent, kind in _KINDS if is_token_subtype(type_, parent)), Kind.NAME)


def _scanned(text: str, dialect: str) -> Iterator[Span]:
    """Tells comments and strings from code by their usual signs, in linear time."""
    comment = _COMMENTS.get(dialect, f"{_SLASHES}|#.*")
    start = 0
    for found in re.finditer(f"{comment}|{_QUOTED}", text):
        yield Span(Kind.NAME, start, found.start())
        yield Span(Kind.STRING if found["string"] else Kind.COMMENT, *found.span())
        start = found.end()
    yield Span(Kind.NAME, start, len(text))


def _guessed(token: Token) -> Token:
    is_keyword = token.kind is Kind.NAME and _USUAL_KEYWORDS.fullmatch(token.text)
    return token._replace(kind=Kind.KEYWORD) if is_keyword else token


def _cut(text: str, spans: Iterable[Span]) -> Iterator[Token]:
    """Lexers differ in how much they put in a token, so all code is cut by one rule."""
    for kind, start, end in spans:
        if kind is Kind.STRING:
            yield from _cut_string(text, start, end)
        elif kind is not Kind.COMMENT:
            for found in _PIECE.finditer(text, start, end):
                is_word = found[0][0].isalpha() or found[0][0] == "_"
                yield Token(kind if is_word else Kind.SIGN, found[0], *found.span())


def _cut_string(text: str, start: int, end: int) -> Iterator[Token]:
    for found in _INTERPOLATED.finditer(text, start, end):
        yield Token(Kind.STRING, text[start : found.start(1)], start, found.start(1))
        yield Token(Kind.NAME, found[1], *found.span(1))
        start = found.end()
    if start < end:
        yield Token(Kind.STRING, text[start:end], start, end)
