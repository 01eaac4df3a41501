"""Rewrites a pattern of VBScript's, which is JScript's, for Python's `re`."""

import re
from collections import deque
from functools import lru_cache

from ..errors import Code, ScriptError

_ESCAPE = r"\\(?:x[0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|c[A-Za-z]|[0-9]{1,3}|.)"
_PIECE = re.compile(
    rf"""(?P<escape> {_ESCAPE} )
       | (?P<set> \[ (?:\\.|[^\]\\])*+ \] )
       | (?P<quantifier> (?:[*+?]|\{{[0-9]+(?:,[0-9]*)?\}}) \?? )
       | (?P<group> \( (?:\?[:=!])? )
       | .""",
    re.VERBOSE | re.DOTALL,
)
_IN_SET = re.compile(f"{_ESCAPE}|.", re.DOTALL)
_CLASSES = {
    **{"d": "0-9", "w": "0-9A-Z_a-z", "s": r"\t-\r "},
    **{"D": r"\0-/:-\uffff", "W": r"\0-/:-@\[-^`{-\uffff", "S": r"\0-\x08\x0e-\x1f!-\uffff"},
}
_CONTROLS = {"t": "\t", "n": "\n", "v": "\v", "f": "\f", "r": "\r", "b": "\b"}
_ANCHORS = {"^": r"\A", "$": r"\Z"}
_LINE_ANCHORS = {"^": r"(?<![^\r\n])", "$": r"(?![^\r\n])"}
_UNFINISHED = {"[": Code.PATTERN_BRACKET, "\\": Code.PATTERN_SYNTAX}
_KEPT_PATTERNS = 4096


@lru_cache(_KEPT_PATTERNS)
def compile_pattern(pattern: str, ignore_case: bool, multiline: bool) -> re.Pattern[str]:
    anchors = _LINE_ANCHORS if multiline else _ANCHORS
    parts: list[str] = []
    groups = depth = 0
    can_repeat = False
    for match in _PIECE.finditer(pattern):
        piece = match[0]
        if match["quantifier"] and not can_repeat:
            raise ScriptError(
                Code.PATTERN_SYNTAX if parts[-1:] == ["("] else Code.PATTERN_QUANTIFIER
            )
        if piece in _UNFINISHED:
            raise ScriptError(_UNFINISHED[piece])
        groups += piece == "("
        depth += bool(match["group"]) - (piece == ")")
        can_repeat = not (match["quantifier"] or match["group"] or piece in "|^")
        if match["escape"]:
            parts.append(_escape(piece, groups))
        elif match["set"]:
            parts.append(_set(piece[1:-1]))
        elif match["quantifier"] or match["group"] or piece in ".|)":
            parts.append(piece)
        else:
            parts.append(anchors.get(piece) or re.escape(piece))
    if depth > 0:
        raise ScriptError(Code.PATTERN_PARENTHESIS)
    try:
        return re.compile("".join(parts), re.IGNORECASE if ignore_case else 0)
    except re.error, OverflowError, ValueError:
        raise ScriptError(Code.PATTERN_SYNTAX) from None


def _escape(piece: str, groups: int) -> str:
    body = piece[1:]
    if body in ("b", "B"):
        return f"(?a:{piece})"
    if body in _CLASSES:
        return f"(?-i:[{_CLASSES[body]}])"
    if body.isascii() and body.isdigit() and body[0] != "0" and int(body) <= groups:
        return f"(?({body}){piece})"  # a group that took no part matches as empty
    return re.escape(_characters(piece))


def _characters(piece: str) -> str:
    """What one character stands for, or an escape that is no class and no back reference."""
    if len(piece) == 1:
        return piece
    letter, rest = piece[1], piece[2:]
    if letter in "xu" and rest:
        return chr(int(rest, 16))
    if letter == "c" and rest:
        return chr(ord(rest) % 32)
    if octal := re.match("[0-7]+", piece[1:]):
        return chr(int(octal[0], 8)) + piece[1 + octal.end() :]
    return _CONTROLS.get(letter, letter) + rest


def _set(body: str) -> str:
    is_negated = body.startswith("^")
    pieces = deque(_IN_SET.findall(body[is_negated:]))
    if not pieces:
        return "(?s:.)" if is_negated else "(?!)"
    parts = []
    while pieces:
        first = pieces.popleft()
        if first[1:] in _CLASSES:
            parts.append(_CLASSES[first[1:]])
        elif len(pieces) >= 2 and pieces[0] == "-" and pieces[1][1:] not in _CLASSES:
            pieces.popleft()
            low, high = _characters(first), _characters(pieces.popleft())
            if low > high:
                raise ScriptError(Code.PATTERN_RANGE)
            parts.append(f"{re.escape(low)}-{re.escape(high)}")
        else:
            parts.append(re.escape(_characters(first)))
    return f"[{'^' * is_negated}{''.join(parts)}]"
