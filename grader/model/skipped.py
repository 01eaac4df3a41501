"""What lies in `submissions/` and is not graded."""

from msgspec import Struct


class Skipped(Struct, frozen=True):
    """A file in `submissions/` that is not graded.

    A `reason` that may quote a name or this machine comes with a `public_reason`, which anyone may
    read. That is empty if nothing can be told.
    """

    file: str
    reason: str
    public_reason: str | None = None
