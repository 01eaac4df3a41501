"""Tells the time that a job took itself from the time that others kept it waiting."""

import time


class Stopwatch:
    """Times one job from when its program is built. The dispatcher works it."""

    def __init__(self) -> None:
        self.start()

    def start(self) -> None:
        self._started = self._last_ended = time.monotonic()
        self._worked = 0.0

    def add(self, seconds: float) -> None:
        """A piece of the job has ended, which took so long apart from waiting for turns."""
        self._worked += seconds
        self._last_ended = time.monotonic()

    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def own(self) -> float:
        """The part of `elapsed` that went on the job's pieces, and on scoring them since."""
        # Pieces that ran side by side add up to more than has elapsed.
        return min(self.elapsed(), self._worked + time.monotonic() - self._last_ended)
