"""When a contest runs, and how much it tells."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct


class FeedbackLevel(StrEnum):
    """How much those who are not the jury are told of a failure."""

    VERDICT = "verdict"
    PUBLIC = "public"
    FULL = "full"


class Schedule(Struct, frozen=True):
    """When a contest starts, freezes and ends.

    Times are compared as timestamps, since two in one zone would go by the clock on the wall.
    """

    start: datetime | None = None
    end: datetime | None = None
    freeze: datetime | None = None

    def is_early(self, time: datetime | None) -> bool:
        return bool(self.start and time and time.timestamp() < self.start.timestamp())

    def is_frozen(self, time: datetime | None) -> bool:
        return bool(self.freeze and time and time.timestamp() >= self.freeze.timestamp())

    def minute(self, time: datetime | None) -> int:
        """Whole minutes since the start. What the jury accepts with no time came at the start."""
        if not (self.start and time):
            return 0
        return int((time.timestamp() - self.start.timestamp()) // 60)
