"""Adds points up."""

from collections.abc import Iterable

MAX_POINTS = 1_000_000
ROUNDING = 1e-6  # scores that differ by less are equal


def total(points: Iterable[float]) -> float:
    """A sum in which 0.1 + 0.2 ties with 0.3, and whole numbers print as such."""
    rounded = round(sum(points), 6)
    return int(rounded) if rounded == int(rounded) else rounded
