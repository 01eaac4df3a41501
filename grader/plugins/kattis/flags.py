"""The arguments of the default validator."""

import math
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


class TokenFlags(Struct, frozen=True):
    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: float | None = None
    relative: float | None = None

    @classmethod
    def parse(cls, args: Sequence[str]) -> TokenFlags:
        """Of two tolerances of a kind, the later counts. Raises ValueError with the cause."""
        tolerances: dict[str, float] = {}
        words = iter(args)
        for word in words:
            if word in _TOLERANCES:
                tolerances |= dict.fromkeys(_TOLERANCES[word], _tolerance(word, next(words, "")))
            elif word not in _SWITCHES:
                known = ", ".join([*_SWITCHES, *_TOLERANCES])
                raise ValueError(f"the default validator has no flag {word!r}, only {known}")
        case_sensitive, space_change_sensitive = (switch in args for switch in _SWITCHES)
        return cls(case_sensitive, space_change_sensitive, **tolerances)


def _tolerance(flag: str, text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise ValueError(f"{flag} needs a number from 0 up, such as 1e-6, not {text!r}")
