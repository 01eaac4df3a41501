"""The jury's own solutions, with what each must get and what it says about the time limit."""

from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path

from msgspec import Struct

from grader.model.attempt import Program
from grader.model.verdict import Verdict


class Expectation(Struct, frozen=True, kw_only=True):
    """What must hold of the cases that `paths` cover."""

    paths: tuple[str, ...] = ("",)
    permitted: frozenset[Verdict] | None = None  # for each case
    required: frozenset[Verdict] | None = None  # for at least one
    points: tuple[float, float] | None = None  # the range for each group among the paths
    message: str = ""  # part of what the validator tells the jury about some case


class Solution(Struct, frozen=True, kw_only=True):
    """One of a package's solutions, right or wrong.

    It is as expected if it gets one of `verdicts`, or else meets all of its `expectations`.
    `file` is its path in the event's folder. With no `program`, `obstacle` says why.
    """

    file: str
    program: Program | None
    obstacle: str = ""
    expected: str  # as reports give it
    verdicts: frozenset[Verdict] = frozenset()
    expectations: tuple[Expectation, ...] = ()
    fast_on: tuple[str, ...] = ()  # the cases and groups on which it must be well within the limit
    slow_on: tuple[str, ...] = ()  # those on one of which it must be well over it


class LimitOrigin(Enum):
    GIVEN = auto()
    BORROWED = auto()  # from another judge's file, and so perhaps meant for another machine
    DERIVED = auto()
    DEFAULT = auto()
    PENDING = auto()  # it must be derived before anything is judged


class Derivation(Struct, frozen=True, omit_defaults=True):
    """How a limit was derived. `runtimes` has what ran the solutions, by language."""

    seconds: float
    runtimes: Mapping[str, str]
    is_lowered: bool = False  # below the rule's, so that a solution that is too slow fails
    # The limit as it was before any runtime changed. That is no edit, so verdicts stay under it.
    first: float | None = None


class Timing(Struct, frozen=True, kw_only=True):
    """Where an event's time limit comes from, and the rule by which one is derived."""

    origin: LimitOrigin
    multiplier: float = 2  # the limit is at least this many times the slowest right solution
    margin: float = 1.5  # a solution that is too slow should take this many times the limit
    resolution: float = 1  # the limit is a multiple of this
    file: Path | None = None  # keeps a derived limit, under `key`
    key: str = ""
    derivation: Derivation | None = None  # unless the organiser has since edited the limit
