"""Turns Dates into calendar times and back, and reads and writes them as the en-US locale does."""

import math
import re
from datetime import datetime, timedelta

from .subtypes import Date, date

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
WEEKDAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
DAY_ZERO = datetime(1899, 12, 30)
DAY_SECONDS = 24 * 60 * 60
FIRST_YEAR = 100

_LAST_SECOND = datetime.max.replace(microsecond=0) - DAY_ZERO
_CENTURY_TURN = 30  # two digits from here on are a year of the 1900s
_TIME = re.compile(
    r"""(?<![0-9]) (?P<hour>[0-9]{1,2})
        (?: \ *[:.]\ * (?P<minute>[0-9]{1,2}) (?: \ *[:.]\ * (?P<second>[0-9]{1,2}) )?
          | (?=\ *[ap]m?\b) )
        (?: \ * (?P<half>[ap])m?\b )? (?![0-9])""",
    re.VERBOSE,
)
_DATE_PART = re.compile(r"[0-9]+|[a-z]+\.?|[^-/,\s]")
_LONGEST_TEXT = 200


def to_datetime(value: float) -> datetime:
    """A Date as a calendar time, to the nearest second."""
    fraction, days = math.modf(value)
    since = timedelta(days, round(abs(fraction) * DAY_SECONDS))
    return DAY_ZERO + min(since, _LAST_SECOND)


def from_datetime(moment: datetime) -> Date:
    since = moment - DAY_ZERO
    time = since.seconds / DAY_SECONDS
    return date(since.days + time if since.days >= 0 else since.days - time)


def full_year(year: int) -> int:
    if year >= FIRST_YEAR:
        return year
    return year + (2000 if 0 <= year < _CENTURY_TURN else 1900)


def short_date(moment: datetime) -> str:
    return f"{moment.month}/{moment.day}/{moment.year}"


def long_time(moment: datetime) -> str:
    half = "AM" if moment.hour < 12 else "PM"
    return f"{moment.hour % 12 or 12}:{moment.minute:02}:{moment.second:02} {half}"


def format_date(value: float) -> str:
    """A Date as text. Day zero is left out, and so is midnight on any other day."""
    moment = to_datetime(value)
    if moment.date() == DAY_ZERO.date():
        return long_time(moment)
    if moment.time() == DAY_ZERO.time():
        return short_date(moment)
    return f"{short_date(moment)} {long_time(moment)}"


def parse_date(text: str) -> Date | None:
    """The date, the time or both that a text spells. None if it spells neither."""
    text = text.strip().lower()
    if not text or len(text) > _LONGEST_TEXT:
        return None
    time: timedelta | None = timedelta()
    if match := _TIME.search(text):
        time = _time_of_day(match)
        text = f"{text[: match.start()]} {text[match.end() :]}".strip()
    day = _day(_DATE_PART.findall(text)) if text else DAY_ZERO
    return None if day is None or time is None else from_datetime(day + time)


def _time_of_day(match: re.Match[str]) -> timedelta | None:
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    if hour > 23 or minute > 59 or second > 59:
        return None
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _day(parts: list[str]) -> datetime | None:
    numbers = [int(part) for part in parts if part.isascii() and part.isdigit()]
    months = [month for month in map(_month_number, parts) if month]
    if len(numbers) + len(months) != len(parts) or len(months) > 1:
        return None
    for year, month, day in _readings(numbers, months):
        try:
            return datetime(full_year(year), month, day)
        except ValueError, OverflowError:
            continue
    return None


def _month_number(word: str) -> int:
    word = word.removesuffix(".")
    for number, name in enumerate(MONTHS, 1):
        if len(word) >= 3 and name.lower().startswith(word):
            return number
    return 0


def _readings(numbers: list[int], months: list[int]) -> list[tuple[int, int, int]]:
    """The year, month and day that the parts could be, with the likeliest first."""
    this_year = datetime.now().year
    match months, numbers:
        case [], [a, b, c]:
            return [(c, a, b), (a, b, c), (c, b, a)] if c < FIRST_YEAR else [(c, a, b), (c, b, a)]
        case [], [a, b]:
            return [(this_year, a, b), (this_year, b, a), (b, a, 1), (a, b, 1)]
        case [month], [a, b]:
            return [(b, month, a), (a, month, b)]
        case [month], [a]:
            return [(this_year, month, a), (a, month, 1)]
    return []
