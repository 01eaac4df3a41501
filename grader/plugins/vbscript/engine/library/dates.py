"""The functions that make dates, take them apart and count between them."""

import calendar
from collections.abc import Callable
from datetime import datetime, timedelta

from ..errors import Code, ScriptError
from ..values.conversions import to_date, to_double, to_integer, to_long, to_string
from ..values.date_text import (
    DAY_SECONDS,
    DAY_ZERO,
    FIRST_YEAR,
    from_datetime,
    full_year,
    to_datetime,
)
from ..values.native import Function
from ..values.subtypes import NULL, Date, Long, Value, single
from .checks import is_null, or_null, within

_MONTHS_IN = {"yyyy": 12, "q": 3, "m": 1}
_SECONDS_IN = {
    "ww": 7 * DAY_SECONDS,
    "w": DAY_SECONDS,
    "y": DAY_SECONDS,
    "d": DAY_SECONDS,
    "h": 3600,
    "n": 60,
    "s": 1,
}
# How many of its days a year's first week has at least, by vbFirstJan1 and its kin
_DAYS_IN_FIRST_WEEK = (1, 1, 4, 7)


def moment_of(value: Value) -> datetime:
    return to_datetime(to_date(value))


def _midnight(moment: datetime) -> datetime:
    return datetime.combine(moment.date(), DAY_ZERO.time())


def _time_alone(moment: datetime) -> Date:
    return from_datetime(datetime.combine(DAY_ZERO.date(), moment.time()))


def timer() -> float:
    now = datetime.now()
    return single((now - _midnight(now)).total_seconds())


def date_serial(year: Value, month: Value, day: Value) -> Date:
    """A month or a day out of range carries over."""
    months = 12 * full_year(to_integer(year)) + to_integer(month) - 1
    return _shifted(_month_start(months), (to_integer(day) - 1) * DAY_SECONDS)


def time_serial(hour: Value, minute: Value, second: Value) -> Date:
    return _shifted(
        DAY_ZERO, 3600 * to_integer(hour) + 60 * to_integer(minute) + to_integer(second)
    )


def _month_start(months: int) -> datetime:
    """By the number of months since the start of the year 0."""
    year, month = divmod(months, 12)
    return datetime(within(year, FIRST_YEAR, datetime.max.year), month + 1, 1)


def _shifted(moment: datetime, seconds: int) -> Date:
    try:
        return from_datetime(moment + timedelta(seconds=seconds))
    except OverflowError, ScriptError:
        raise ScriptError(Code.INVALID_ARGUMENT) from None


def _interval(value: Value) -> str:
    interval = to_string(value).lower()
    if interval not in _MONTHS_IN and interval not in _SECONDS_IN:
        raise ScriptError(Code.INVALID_ARGUMENT)
    return interval


def _months(moment: datetime) -> int:
    return 12 * moment.year + moment.month - 1


def date_add(interval: Value, number: Value, start: Value) -> Value:
    """A day that the new month lacks becomes its last."""
    unit, count = _interval(interval), int(to_double(number))
    if is_null(start):
        return NULL
    moment = moment_of(start)
    if unit in _SECONDS_IN:
        return _shifted(moment, count * _SECONDS_IN[unit])
    month = _month_start(_months(moment) + count * _MONTHS_IN[unit])
    day = min(moment.day, calendar.monthrange(month.year, month.month)[1])
    return from_datetime(moment.replace(month.year, month.month, day))


def date_diff(
    interval: Value, first: Value, last: Value, first_day: Value = 1, first_week: Value = 1
) -> Value:
    """It counts the boundaries that are crossed, except that `w` counts whole weeks."""
    unit = _interval(interval)
    first_day = first_weekday(first_day)
    within(first_week, 0, 3)
    if is_null(first) or is_null(last):
        return NULL
    start, end = moment_of(first), moment_of(last)
    days = end.toordinal() - start.toordinal()
    if unit in _MONTHS_IN:
        return Long(_months(end) // _MONTHS_IN[unit] - _months(start) // _MONTHS_IN[unit])
    if unit == "w":
        return Long(days / 7)
    if unit == "ww":
        return Long((days - _weekday(end, first_day) + _weekday(start, first_day)) // 7)
    length = timedelta(seconds=_SECONDS_IN[unit])
    return to_long(float((end - DAY_ZERO) // length - (start - DAY_ZERO) // length))


def date_part(interval: Value, value: Value, first_day: Value = 1, first_week: Value = 1) -> Value:
    unit = _interval(interval)
    if is_null(value):
        return NULL
    moment = moment_of(value)
    parts = {
        "yyyy": moment.year,
        "q": (moment.month + 2) // 3,
        "m": moment.month,
        "d": moment.day,
        "y": moment.timetuple().tm_yday,
        "w": _weekday(moment, first_day),
        "ww": _week(moment, first_day, _DAYS_IN_FIRST_WEEK[within(first_week, 0, 3)]),
        "h": moment.hour,
        "n": moment.minute,
        "s": moment.second,
    }
    return parts[unit]


def first_weekday(value: Value) -> int:
    """From 1 for Sunday, which is also the system's choice."""
    return within(value, 0, 7) or 1


def _weekday(moment: datetime, first_day: Value) -> int:
    return (moment.isoweekday() + 1 - first_weekday(first_day)) % 7 + 1


def _week(moment: datetime, first_day: Value, days_in_first_week: int) -> int:
    """A day before its year's first week is in the last week of the year before."""

    def first_week_start(year: int) -> int:
        day_in_it = datetime(year, 1, days_in_first_week)
        return day_in_it.toordinal() - _weekday(day_in_it, first_day) + 1

    start = first_week_start(moment.year)
    if moment.toordinal() < start:
        start = first_week_start(moment.year - 1)
    return (moment.toordinal() - start) // 7 + 1


def weekday(value: Value, first_day: Value = 1) -> Value:
    first = first_weekday(first_day)
    return NULL if is_null(value) else _weekday(moment_of(value), first)


def _part(read: Callable[[datetime], int]) -> Function:
    return or_null(lambda value: read(moment_of(value)))


FUNCTIONS: dict[str, Function] = {
    "Now": lambda: from_datetime(datetime.now()),
    "Date": lambda: from_datetime(_midnight(datetime.now())),
    "Time": lambda: _time_alone(datetime.now()),
    "Timer": timer,
    "DateSerial": date_serial,
    "TimeSerial": time_serial,
    "DateValue": lambda value: from_datetime(_midnight(moment_of(value))),
    "TimeValue": lambda value: _time_alone(moment_of(value)),
    "DateAdd": date_add,
    "DateDiff": date_diff,
    "DatePart": date_part,
    "Weekday": weekday,
    "Year": _part(lambda moment: moment.year),
    "Month": _part(lambda moment: moment.month),
    "Day": _part(lambda moment: moment.day),
    "Hour": _part(lambda moment: moment.hour),
    "Minute": _part(lambda moment: moment.minute),
    "Second": _part(lambda moment: moment.second),
}
