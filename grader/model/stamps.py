"""The time in the name of an attempt, as in `primes@20261225T120500Z-2.py`."""

import re
from datetime import UTC, datetime

_TIME_AND_PLACE = r"(?P<time>\d{8}T\d{6}Z)(?:-(?P<place>\d{1,6}))?"
_STAMP = re.compile(rf"@{_TIME_AND_PLACE}(?=(?:\.[^.]*)?$)", re.ASCII | re.IGNORECASE)
_STAMP_ANYWHERE = re.compile(_TIME_AND_PLACE, re.ASCII | re.IGNORECASE)


def stamped(stem: str, time: datetime, place: int = 1) -> str:
    """A stem with the time in it. `place` keeps apart the attempts of one second."""
    name = f"{stem}@{time.astimezone(UTC):%Y%m%dT%H%M%SZ}"
    return f"{name}-{place}" if place > 1 else name


def without_stamp(name: str) -> str:
    return _STAMP.sub("", name)


def stamp_within(name: str) -> str:
    """The `@` and time that belong in a mangled name, such as `primes@20261225T120500Z (1).py`."""
    stamp = _STAMP_ANYWHERE.search(name)
    return f"@{stamp[0].upper()}" if stamp else ""


def stamp_time(name: str) -> datetime | None:
    """The time in a name, if it has one. Raises ValueError for a time that never was."""
    if not (stamp := _STAMP.search(name)):
        return None
    try:
        time = datetime.fromisoformat(stamp["time"].upper())
    except ValueError as error:
        raise ValueError(f"its name holds no real time: {error}") from error
    if not 1000 <= time.year < 9000:  # another zone could put it beyond the calendar
        raise ValueError(f"its name holds no real time: the year is {time.year}")
    return time


def arrival_order(file: str, received: datetime | None) -> tuple[float, int, str]:
    """Sorts attempts as they came. Those with no time go first."""
    stamp = _STAMP.search(file)
    place = int(stamp["place"] or 1) if stamp else 0
    return received.timestamp() if received else float("-inf"), place, file
