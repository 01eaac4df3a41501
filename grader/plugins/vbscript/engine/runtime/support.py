"""All that translated code can call, apart from the library and its `Engine`."""

from typing import NoReturn

from ..errors import CATCHABLE, ScriptError
from ..values import arithmetic, comparison, logic
from ..values.arrays import assignable, copied
from ..values.indexing import apply, refer_within
from ..values.objects import Object, as_object
from ..values.subtypes import Arguments, Value
from .frames import Frame, owner_of
from .loops import count, go_through
from .routines import Constant, as_argument, assign_to_call, call, refer_to_call
from .variables import declared_value, erase, redim


def fail(number: int, subject: str) -> NoReturn:
    raise ScriptError(number, subject)


def assign_to_member(
    value: Value, with_set: bool, owner: Object, name: str, arguments: Arguments
) -> None:
    owner.assign(name, arguments, value, with_set)


_BY_OWN_NAME: tuple[Value, ...] = (
    *(arithmetic.divide, arithmetic.divide_whole, arithmetic.modulo, arithmetic.power),
    *(arithmetic.negate, arithmetic.concatenate, comparison.is_same_object),
    *(comparison.matches_case, logic.is_true, logic.logical_not, logic.logical_and),
    *(logic.logical_or, logic.logical_xor, logic.equivalent, logic.implies),
    *(assignable, copied, as_object, as_argument, declared_value, erase, redim),
    *(apply, call, refer_within, refer_to_call, assign_to_call, assign_to_member),
    *(count, go_through, fail, Frame, Constant, owner_of),
)

SUPPORT: dict[str, Value] = {
    **{each.__name__: each for each in _BY_OWN_NAME},
    **{written.name: written for written in comparison.Written},
    "add": arithmetic.add,
    "subtract": arithmetic.subtract,
    "multiply": arithmetic.multiply,
    "equal": comparison.equal,
    "unequal": comparison.unequal,
    "less": comparison.less,
    "at_most": comparison.at_most,
    "greater": comparison.greater,
    "at_least": comparison.at_least,
    "CATCHABLE": CATCHABLE,
    "FAILED": object(),  # in place of a value that an error kept from being worked out
}
