"""What judges a problem package's inputs and outputs."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct

from grader.model.attempt import Program
from grader.model.blob import Blob
from grader.model.case import Case

ACCEPTS, REJECTS = 42, 43  # a validator's exit statuses
_SWITCHES = ("case_sensitive", "space_change_sensitive")
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


class Validation(Struct, frozen=True):
    """Output is judged by each of `programs`, or with none, by the default validator."""

    programs: tuple[Program, ...] = ()
    interactive: bool = False
    passes: int = 1
    time: float = 60  # CPU seconds for one run of a program
    memory: float = 2048  # MiB, as is the next
    output: float = 8

    @property
    def is_dialogue(self) -> bool:
        """Whether the validator feeds the entry: as it runs, or for a further pass."""
        return self.interactive or self.passes > 1


class TokenFlags(Struct, frozen=True):
    """The arguments of the default validator."""

    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: float | None = None
    relative: float | None = None

    @classmethod
    def parse(cls, args: Sequence[str]) -> "TokenFlags":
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


class InputValidator(Struct, frozen=True):
    """Checks inputs, with `args` for each case by name. With no `program`, it cannot be run."""

    program: Program | None
    args: Mapping[str, tuple[str, ...]]


class ValidatorTests(Struct, frozen=True):
    """Inputs, and cases each with an output, that show whether the validators work."""

    invalid_inputs: tuple[Case, ...] = ()
    invalid_outputs: tuple[tuple[Case, Blob], ...] = ()
    valid_outputs: tuple[tuple[Case, Blob], ...] = ()
