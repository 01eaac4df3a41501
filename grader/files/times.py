"""Dates and times, which must always say their zone."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

# Hours from UTC
_OFFSETS = {
    **{"UTC": 0, "GMT": 0, "AoE": -12},
    **{"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
    **{"AKST": -9, "AKDT": -8, "HST": -10},
    **{"WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3},
    **{"HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
_AMBIGUOUS = {
    "CST": "America/Chicago, Asia/Shanghai or America/Havana",
    "CDT": "America/Chicago or America/Havana",
    "BST": "Europe/London or Asia/Dhaka",
    "IST": "Asia/Kolkata, Asia/Jerusalem or Europe/Dublin",
    "AST": "America/Halifax or Asia/Riyadh",
}
# A place where clocks go by either name, according to the season.
_SEASONAL = {
    ("EST", "EDT"): "America/New_York",
    ("MST", "MDT"): "America/Denver",
    ("PST", "PDT"): "America/Los_Angeles",
    ("AKST", "AKDT"): "America/Anchorage",
    ("WET", "WEST"): "Europe/Lisbon",
    ("CET", "CEST"): "Europe/Berlin",
    ("EET", "EEST"): "Europe/Athens",
    ("AEST", "AEDT"): "Australia/Sydney",
    ("NZST", "NZDT"): "Pacific/Auckland",
}
_FORM = re.compile(
    r"(?P<day>[1-8]\d{3}-\d\d-\d\d)(?:T|\s+)(?P<time>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?)\s*"
    r"(?:(?:UTC|GMT)?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>[0-5]\d)?"
    r"|(?P<zone>[A-Z]+(?:/[\w+-]{1,40}){0,2}))?",
    re.ASCII | re.IGNORECASE,
)
_EXAMPLE = (
    "write it like 2008-03-03 08:00 PST, with UTC, a place such as Europe/Berlin, "
    "or an offset such as +01:00"
)


def parse_time(text: str) -> datetime:
    """Read a date, a time and a zone. Raises ValueError with advice."""
    match = _FORM.fullmatch(" ".join(text.split()))  # one from a web page has no-break spaces
    if not match:
        raise ValueError(f"{text!r} is not a date with a time and a zone; {_EXAMPLE}")
    if places := _AMBIGUOUS.get((match["zone"] or "").upper()):
        raise ValueError(f"{text!r} has an ambiguous time zone; write {places}, or an offset")
    try:
        zone = _offset(match) if match["sign"] else _named_zone(match["zone"] or "")
        hour, _, rest = match["time"].partition(":")
        time = datetime.fromisoformat(f"{match['day']}T{hour:0>2}:{rest}").replace(tzinfo=zone)
    except ValueError as error:
        raise ValueError(f"{text!r} is not a real time: {error}") from error
    if zone is None:
        raise ValueError(f"{text!r} has no known time zone; {_EXAMPLE}")
    if time.utcoffset() != time.replace(fold=1).utcoffset():
        raise ValueError(f"{text!r} is in the hour when clocks change there; give its offset")
    return time


def _offset(match: re.Match[str]) -> tzinfo:
    offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
    return timezone(offset if match["sign"] == "+" else -offset)


def _named_zone(typed: str) -> tzinfo | None:
    if typed.upper() == "Z":
        return UTC
    for name, hours in _OFFSETS.items():
        if name.upper() == typed.upper():
            return timezone(timedelta(hours=hours), name)
    if "/" not in typed:
        return None
    try:
        return ZoneInfo(typed)
    except ZoneInfoNotFoundError, OSError, ValueError:
        places = {name.lower(): name for name in available_timezones()}
        return ZoneInfo(places[typed.lower()]) if typed.lower() in places else None


def season_warning(time: datetime) -> str | None:
    """A remark on a time such as noon PST in July, when people there go by PDT."""
    written = time.tzname()
    place = next((place for names, place in _SEASONAL.items() if written in names), None)
    if place is None or isinstance(time.tzinfo, ZoneInfo):
        return None
    local = time.astimezone(ZoneInfo(place))
    if local.utcoffset() == time.utcoffset():
        return None
    return (
        f"{format_time(time)} is {local:%H:%M} {local.tzname()} in {place} on that day; "
        f"if you mean the clocks there, write {local.tzname()} or {place}"
    )


def format_time(time: datetime, *, seconds: bool = False) -> str:
    """In the zone that it was written in, and in a form that `parse_time` reads."""
    clock = f"{time:%H:%M}"
    if seconds or time.second or time.microsecond:
        clock += f":{time:%S}"
    if time.microsecond:
        clock += f".{time:%f}".rstrip("0")
    zone = time.tzinfo.key if isinstance(time.tzinfo, ZoneInfo) else time.tzname()
    return f"{time:%Y-%m-%d} {clock} {zone}"
