"""Comparisons that take an event's `tolerance` and `ignore-case`."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from grader.hookspecs import Comparison
from grader.model import Leniency


class LenientComparison(Struct, frozen=True):
    """It must take linear time, since it runs in the grader itself, where nothing could end it."""

    compare: Callable[[str, str, Leniency], None]
    takes_any_answer: bool = True  # or else each answer is tried against itself beforehand
    leniency: Leniency = Leniency()

    def __call__(self, expected: str, output: str) -> None:
        self.compare(expected, output, self.leniency)


def with_leniency(compare: Comparison, leniency: Leniency) -> Comparison:
    return (
        replace(compare, leniency=leniency) if isinstance(compare, LenientComparison) else compare
    )
