"""The functions that compare strings, or look for one within another."""

from ..values.arrays import Array
from ..values.collation import caseless_key, fold
from ..values.conversions import to_boolean, to_int, to_string
from ..values.native import Function
from ..values.subtypes import MISSING, NULL, Long, Value
from .checks import as_list, ignores_case, is_null, within


def compare(left: Value, right: Value, mode: Value = 0) -> Value:
    is_caseless = ignores_case(mode)
    if is_null(left) or is_null(right):
        return NULL
    left, right = to_string(left), to_string(right)
    if is_caseless:
        left, right = caseless_key(left), caseless_key(right)
    return (left > right) - (left < right)


def find(first: Value, second: Value, third: Value = MISSING, mode: Value = 0) -> Value:
    """With three arguments or more, the first is the place to start at."""
    start, text, wanted = (1, first, second) if third is MISSING else (first, second, third)
    start, is_caseless = within(start, 1), ignores_case(mode)
    if is_null(text) or is_null(wanted):
        return NULL
    text, wanted = _folded(text, is_caseless), _folded(wanted, is_caseless)
    return Long(text.find(wanted, start - 1) + 1 if text else 0)


def find_last(text: Value, wanted: Value, start: Value = -1, mode: Value = 0) -> Long:
    end, is_caseless = to_int(start), ignores_case(mode)
    text, wanted = _folded(text, is_caseless), _folded(wanted, is_caseless)
    end = len(text) if end == -1 else within(end, 1)
    if end > len(text):
        return Long(0)
    return Long(text.rfind(wanted, 0, end) + 1 if wanted else end)


def replace(
    text: Value, old: Value, new: Value, start: Value = 1, count: Value = -1, mode: Value = 0
) -> str:
    """What lies before `start` is dropped."""
    rest = to_string(text)[within(start, 1) - 1 :]
    return to_string(new).join(_pieces(rest, to_string(old), within(count, -1), mode))


def split(text: Value, separator: Value = " ", count: Value = -1, mode: Value = 0) -> Array:
    text, separator, most = to_string(text), to_string(separator), within(count, -1)
    pieces = _pieces(text, separator, max(most - 1, -1), mode)
    return Array.of(pieces if text and most else [])


def _pieces(text: str, separator: str, cuts: int, mode: Value) -> list[str]:
    is_caseless = ignores_case(mode)
    if not separator:
        return [text]
    if not is_caseless:
        return text.split(separator, cuts)
    pieces, start = [], 0
    for folded in fold(text).split(fold(separator), cuts):
        pieces.append(text[start : start + len(folded)])
        start += len(folded) + len(separator)
    return pieces


def filtered(items: Value, wanted: Value, include: Value = True, mode: Value = 0) -> Array:
    texts, is_caseless = map(to_string, as_list(items)), ignores_case(mode)
    part, is_kept = _folded(wanted, is_caseless), to_boolean(include)
    return Array.of(text for text in texts if (part in _folded(text, is_caseless)) == is_kept)


def _folded(value: Value, is_caseless: bool) -> str:
    return fold(to_string(value)) if is_caseless else to_string(value)


FUNCTIONS: dict[str, Function] = {
    "StrComp": compare,
    "InStr": find,
    "InStrRev": find_last,
    "Replace": replace,
    "Split": split,
    "Filter": filtered,
}
