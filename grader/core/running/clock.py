"""Starts a program's clock at a case's time, with the library of the `faketime` package."""

import glob
import os
import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from grader.core.languages.values import Unavailable

_LIBRARIES = [
    f"{prefix}/{folder}/faketime/libfaketimeMT.so.1"
    for prefix in ("/usr", "/usr/local")
    for folder in ("lib/*-linux-*", "lib64", "lib")
]
_ZONES = "/usr/share/zoneinfo"
_HALF_A_YEAR = timedelta(days=182)


class Clock:
    """A clock that starts at a given time. Raises Unavailable if this machine cannot set one."""

    def __init__(self, now: datetime) -> None:
        found = [path for pattern in _LIBRARIES for path in sorted(glob.glob(pattern))]  # noqa: PTH207
        if not found:
            raise Unavailable(_lacking("faketime"))
        self.library = found[0]
        self._now, self._zone = now, _zone_name(now)
        if self._zone != "UTC" and not os.path.isfile(f"{_ZONES}/{self._zone}"):  # noqa: PTH113
            raise Unavailable(_lacking("tzdata"))

    def variables(self) -> dict[str, str]:
        """The environment for a program that is about to start.

        The time is given as an offset from the real one, so that its processes share one clock.
        """
        return {
            "FAKETIME": f"{self._now.timestamp() - time.time():+.3f}",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            # Python would find all of its compiled modules out of date.
            "NO_FAKE_STAT": "1",
            "TZ": self._zone,
        }


def _lacking(package: str) -> str:
    return f"the case sets the clock, which needs {package}; install it: sudo apt install {package}"


def _zone_name(now: datetime) -> str:
    """A name from the database, since Node and .NET read no other form of TZ."""
    if isinstance(now.tzinfo, ZoneInfo):
        return now.tzinfo.key
    offset = now.utcoffset() or timedelta()
    hours, rest = divmod(offset, timedelta(hours=1))
    if not rest and -12 <= hours <= 14:
        return f"Etc/GMT{-hours:+}" if hours else "UTC"  # these names have the sign reversed
    places = sorted(name for name in available_timezones() if "/" in name)
    for times in ((now, now + _HALF_A_YEAR), (now,)):  # one with no summer time, if there is any
        for name in places:
            if all(each.astimezone(ZoneInfo(name)).utcoffset() == offset for each in times):
                return name
    raise Unavailable(f"no time zone has the offset {now:%z}; name a place instead")
