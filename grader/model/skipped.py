"""What lies in `submissions/` and is not graded."""

from msgspec import Struct


class Skipped(Struct, frozen=True):
    """A file in `submissions/` that is not graded."""

    file: str
    reason: str
