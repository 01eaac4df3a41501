"""Dates and times, which must always say their zone."""

import re
from datetime import datetime, timedelta, timezone

_ZONES = {
    **{"Z": 0, "UTC": 0, "GMT": 0},
    **{"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
    **{"AKST": -9, "AKDT": -8, "HST": -10},
}
_FORM = re.compile(
    r"(?P<day>[1-8]\d{3}-\d\d-\d\d)(?:T|\s+)(?P<time>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?)\s*"
    r"(?:(?:UTC|GMT)?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>[0-5]\d)?|(?P<zone>[A-Z]+))?",
    re.ASCII,
)
_EXAMPLE = "write it like 2008-03-03 08:00 PST, with UTC, a US zone or an offset such as +01:00"


def parse_time(text: str) -> datetime:
    """Raises ValueError with advice."""
    match = _FORM.fullmatch(text.strip().upper())
    if not match:
        raise ValueError(f"{text!r} is not a date with a time and a zone; {_EXAMPLE}")
    if not match["sign"] and match["zone"] not in _ZONES:
        raise ValueError(f"{text!r} has no known time zone; {_EXAMPLE}")
    try:
        if match["sign"]:
            offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
            zone = timezone(offset if match["sign"] == "+" else -offset)
        else:
            name = "UTC" if match["zone"] == "Z" else match["zone"]
            zone = timezone(timedelta(hours=_ZONES[name]), name)
        hour, _, rest = match["time"].partition(":")
        return datetime.fromisoformat(f"{match['day']}T{hour:0>2}:{rest}").replace(tzinfo=zone)
    except ValueError as error:
        raise ValueError(f"{text!r} is not a real time: {error}") from error


def format_time(moment: datetime) -> str:
    """In the zone that it was written in, and in a form that `parse_time` reads."""
    return moment.strftime("%Y-%m-%d %H:%M:%S %Z" if moment.second else "%Y-%m-%d %H:%M %Z")
