"""The two `For` loops, as iterators that set the loop's variable."""

from collections.abc import Iterator

from ..errors import Code, ScriptError
from ..values.arithmetic import add
from ..values.arrays import Array, copied
from ..values.conversions import to_number
from ..values.objects import Object
from ..values.subtypes import Reference, Value


def count(first: Value, last: Value, step: Value, counter: Reference) -> Iterator[None]:
    """The steps of a `For`. The counter is left alone if one of the three values is no number."""
    first, last, step = to_number(first), to_number(last), to_number(step)
    counter[0] = first
    return _counting(first, last, step, counter)


def _counting(value: Value, last: Value, step: Value, counter: Reference) -> Iterator[None]:
    is_rising = step >= 0
    while value <= last if is_rising else value >= last:
        yield
        value = counter[0] = add(counter[0], step)
        if type(value) is not int:
            value = to_number(value)  # the loop's body may have made it Null


def go_through(collection: Value, variable: Reference) -> Iterator[None]:
    if isinstance(collection, Array):
        return _taking(_locked(collection), variable)
    if isinstance(collection, Object):
        return _taking(collection.each(), variable)
    raise ScriptError(Code.NOT_A_COLLECTION)


def _taking(items: Iterator[Value], variable: Reference) -> Iterator[None]:
    for item in items:
        variable[0] = copied(item)
        yield
    variable[0] = None


def _locked(array: Array) -> Iterator[Value]:
    array.loops += 1
    try:
        yield from array.items
    finally:
        array.loops -= 1
