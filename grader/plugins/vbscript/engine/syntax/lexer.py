"""Cuts a script's text into tokens."""

import math
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ..errors import CompileError
from ..values.date_text import parse_date
from ..values.number_text import signed
from ..values.objects import NOTHING
from ..values.subtypes import LONG_MAX, NULL, Long, Value, whole

# Default, Erase, Error, Explicit, Property and Step are keywords only in their places.
_KEYWORDS = frozenset(
    """and as boolean byref byte byval call case class const currency dim do double each else
    elseif end endif enum eqv event exit for function get goto if imp implements in integer is let
    like long loop lset me mod new next not on option optional or paramarray preserve private public
    raiseevent redim resume rset select set shared single static stop sub then to type typeof until
    variant wend while with xor""".split()  # noqa: SIM905
)
_NAMED_LITERALS = {"true": True, "false": False, "empty": None, "null": NULL, "nothing": NOTHING}
_OTHER_SPELLINGS = {"><": "<>", "=<": "<=", "=>": ">="}
_LONGEST_NAME = 255

_TOKEN = re.compile(
    r"""(?P<space> [ \t\v\f]+ | (?:'|(?<!\.)rem\b)[^\r\n]* )
      | (?P<continuation> _[ \t]*(?:\r\n?|\n|\Z) )
      | (?P<newline> \r\n?|\n )
      | (?P<word> [a-z][a-z0-9_]* )
      | (?P<decimal> (?:[0-9]+\.?[0-9]*|\.[0-9]+) (?:e[-+]?[0-9]+)? )
      | (?P<radix> &(?:h[0-9a-f]+|o[0-7]+|[0-7]+(?![0-9.])) &? )
      | (?P<string> "(?:[^"\r\n]|"")*+" )
      | (?P<date> \#[^\#\r\n]*\# )
      | (?P<bracketed> \[[^\]\r\n]*\] )
      | (?P<symbol> <[ \t]*[>=] | >[ \t]*[<=] | =[ \t]*[<>] | [-+*/\\^&=<>(),.:] )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_UNCLOSED = {'"': "Unterminated string constant", "[": "Expected ']'", "#": "Syntax error"}


class Kind(Enum):
    NAME = auto()
    LITERAL = auto()
    SYMBOL = auto()  # keywords and line ends too
    END = auto()


class Token(NamedTuple):
    """One token. The grammar goes by its `word`: a symbol, or a word in lower case."""

    kind: Kind
    word: str
    value: Value  # a literal's value, or a name as it was spelt
    line: int
    follows_space: bool


def tokenize(text: str) -> Iterator[Token]:
    """The tokens of a text, of which the last is the END. Comments and continuations leave none."""
    position, line = 0, 1
    follows_space = follows_dot = False
    text = text.rstrip("\x1a\0")  # old editors end a file in these
    while position < len(text):
        match = _TOKEN.match(text, position)
        if match is None:
            raise _stray(text[position], line)
        position, form = match.end(), match.lastgroup or ""
        if form in ("space", "continuation"):
            follows_space = True
        else:
            token = Token(*_meaning(form, match[0], line, follows_dot), line, follows_space)
            yield token
            follows_space, follows_dot = False, token.word == "."
        line += match[0].endswith(("\r", "\n"))
    yield Token(Kind.END, "", None, line, follows_space)


def _stray(character: str, line: int) -> CompileError:
    if character in _UNCLOSED:
        return CompileError(_UNCLOSED[character], line)
    # A curly quote or a no-break space looks like the character that was meant.
    shown = character if "!" <= character <= "~" else f"U+{ord(character):04X}"
    return CompileError("Invalid character", line, shown)


def _meaning(form: str, text: str, line: int, follows_dot: bool) -> tuple[Kind, str, Value]:
    match form:
        case "newline":
            return Kind.SYMBOL, "\n", None
        case "symbol":
            symbol = "".join(text.split())
            return Kind.SYMBOL, _OTHER_SPELLINGS.get(symbol, symbol), None
        case "bracketed":
            return Kind.NAME, "", text[1:-1]
        case "word":
            return _word(text, line, follows_dot)
        case "string":
            return Kind.LITERAL, "", text[1:-1].replace('""', '"')
        case "date":
            if (date := parse_date(text[1:-1])) is None:
                raise CompileError("Syntax error", line)
            return Kind.LITERAL, "", date
        case "radix":
            return Kind.LITERAL, "", _radix(text.lower(), line)
    return Kind.LITERAL, "", _decimal(text, line)


def _word(text: str, line: int, follows_dot: bool) -> tuple[Kind, str, Value]:
    word = text.lower()
    if len(word) > _LONGEST_NAME:
        raise CompileError("Identifier too long", line)
    if follows_dot:  # a member may have any name
        return Kind.NAME, "", text
    if word in _NAMED_LITERALS:
        return Kind.LITERAL, "", _NAMED_LITERALS[word]
    return Kind.SYMBOL if word in _KEYWORDS else Kind.NAME, word, text


def _decimal(text: str, line: int) -> int | float:
    number = float(text)
    if math.isinf(number):
        raise CompileError("Invalid number", line)
    return whole(int(number)) if text.isdigit() and number <= LONG_MAX else number


def _radix(text: str, line: int) -> int | float:
    """The value of a hexadecimal or octal literal.

    Sixteen bits are an Integer's, sign and all, unless a `&` follows them.
    """
    digits = text.strip("&ho")
    bits = int(digits, 16 if text.startswith("&h") else 8)
    if bits >= 2**32:
        raise CompileError("Syntax error", line)
    number = signed(bits, 32 if text.endswith("&") or bits >= 2**16 else 16)
    return Long(number) if number == -(2**15) else whole(number)
