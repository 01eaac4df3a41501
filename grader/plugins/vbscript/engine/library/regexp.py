"""The `RegExp` object, and its matches."""

import re
from collections.abc import Iterator

from ..values.conversions import to_boolean, to_string
from ..values.native import Collection, NativeObject, Stored, member
from ..values.objects import DEFAULT, Callback
from ..values.subtypes import Long, Value
from .patterns import compile_pattern

_SUBSTITUTION = re.compile(r"\$(?:[$&`'+_]|[0-9]{1,2})")


class SubMatches(Collection):
    type_name = "ISubMatches"


class Matches(Collection):
    type_name = "IMatchCollection2"


class Match(NativeObject):
    type_name = "IMatch2"
    default = "value"

    def __init__(self, match: re.Match[str]) -> None:
        self._match = match

    @member
    def value(self) -> str:
        return self._match[0]

    @member
    def first_index(self) -> Long:
        return Long(self._match.start())

    @member
    def length(self) -> Long:
        return Long(len(self._match[0]))

    @member
    def sub_matches(self) -> SubMatches:
        return SubMatches(self._match.groups())


class RegExp(NativeObject):
    type_name = "IRegExp2"
    pattern = Stored(to_string)
    global_ = ignore_case = multiline = Stored(to_boolean)

    def __init__(self) -> None:
        self._pattern = ""
        self._global_ = self._ignore_case = self._multiline = False

    @member
    def test(self, text: Value) -> bool:
        return any(self._matches(to_string(text)))

    @member
    def execute(self, text: Value) -> Matches:
        return Matches(list(map(Match, self._matches(to_string(text)))))

    @member
    def replace(self, text: Value, replacement: Value) -> str:
        """The replacement is a text with `$1` and its kin, or a function from `GetRef`."""
        source, end = to_string(text), 0
        parts = []
        for match in self._matches(source):
            parts += [source[end : match.start()], _replacement(match, replacement)]
            end = match.end()
        return "".join(parts) + source[end:]

    def _matches(self, text: str) -> Iterator[re.Match[str]]:
        compiled = compile_pattern(self._pattern, self._ignore_case, self._multiline)
        start = 0
        while start <= len(text) and (match := compiled.search(text, start)):
            yield match
            if not self._global_:
                return
            start = match.end() + (not match[0])


def _replacement(match: re.Match[str], replacement: Value) -> str:
    if isinstance(replacement, Callback):
        values = (match[0], *match.groups(), Long(match.start()), match.string)
        return to_string(replacement.invoke(DEFAULT, [[value] for value in values]))
    return _SUBSTITUTION.sub(lambda mark: _substitute(mark[0], match), to_string(replacement))


def _substitute(mark: str, match: re.Match[str]) -> str:
    text, groups = match.string, match.groups("")
    match mark[1]:
        case "$":
            return "$"
        case "&":
            return match[0]
        case "`":
            return text[: match.start()]
        case "'":
            return text[match.end() :]
        case "_":
            return text
        case "+":
            return groups[-1] if groups else ""
    for digits in (mark[1:], mark[1]):  # with few groups, $12 is $1 and a 2
        if 1 <= int(digits) <= len(groups):
            return groups[int(digits) - 1] + mark[1 + len(digits) :]
    return mark
