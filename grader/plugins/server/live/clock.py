"""The server's time, which never goes back, so that attempts keep the order in which they came."""

import time
from datetime import UTC, datetime
from threading import Lock


class Clock:
    """It follows the machine's clock forwards. When that is set back, this one runs on."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._now, self._tick = time.time(), time.monotonic()

    def now(self) -> datetime:
        return self.at(None)

    def at(self, tick: float | None) -> datetime:
        """The time at an earlier reading of `time.monotonic`."""
        with self._lock:
            wall, before, self._tick = time.time(), self._tick, time.monotonic()
            self._now = max(wall, self._now + max(self._tick - before, 0))
            ago = 0 if tick is None else max(self._tick - tick, 0)
            return datetime.fromtimestamp(self._now - ago, UTC)

    def skip_to(self, moment: datetime) -> None:
        with self._lock:
            self._now = max(self._now, moment.timestamp())

    @property
    def lead(self) -> float:
        """The seconds by which it is ahead of the machine's."""
        return self.now().timestamp() - time.time()
