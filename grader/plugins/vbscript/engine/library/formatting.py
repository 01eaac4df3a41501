"""The functions that write numbers and dates out for people, in the en-US locale."""

from decimal import ROUND_HALF_UP, Context, Decimal

from ..errors import Code, ScriptError
from ..values.conversions import to_boolean, to_date, to_decimal, to_int
from ..values.date_text import MONTHS, WEEKDAYS, format_date, long_time, short_date
from ..values.native import Function
from ..values.subtypes import Value
from .checks import is_null, within
from .dates import first_weekday, moment_of

_USE_DEFAULT = -2
_MOST_PLACES = 255
_AMPLE = Context(prec=600, rounding=ROUND_HALF_UP)  # for the largest Double, with all those places


def _number_formatter(
    pattern: str, *, scale: int = 1, brackets_negatives: bool = False
) -> Function:
    def format_number(
        value: Value,
        places: Value = -1,
        leading_zero: Value = _USE_DEFAULT,
        brackets: Value = _USE_DEFAULT,
        grouping: Value = _USE_DEFAULT,
    ) -> str:
        if is_null(value):
            raise ScriptError(Code.TYPE_MISMATCH)
        count = within(places, -1, _MOST_PLACES)
        step = Decimal(1).scaleb(-2 if count == -1 else -count)
        number = (to_decimal(value) * scale).quantize(step, context=_AMPLE)
        is_grouped = _is_on(grouping, default=True)
        has_zero = _is_on(leading_zero, default=True)
        has_brackets = _is_on(brackets, default=brackets_negatives)
        digits = format(number.copy_abs(), ",f" if is_grouped else "f")
        text = pattern.format(digits[1:] if digits.startswith("0.") and not has_zero else digits)
        if number >= 0:
            return text
        return f"({text})" if has_brackets else f"-{text}"

    return format_number


def _is_on(tristate: Value, *, default: bool) -> bool:
    setting = to_int(tristate)
    return default if setting == _USE_DEFAULT else setting != 0


def format_date_time(value: Value, style: Value = 0) -> str:
    if is_null(value):
        raise ScriptError(Code.TYPE_MISMATCH)
    moment = moment_of(value)
    weekday, month = WEEKDAYS[moment.isoweekday() % 7], MONTHS[moment.month - 1]
    styles = (
        format_date(to_date(value)),
        f"{weekday}, {month} {moment.day}, {moment.year}",
        short_date(moment),
        long_time(moment),
        f"{moment.hour:02}:{moment.minute:02}",
    )
    return styles[within(style, 0, len(styles) - 1)]


def month_name(month: Value, short: Value = False) -> str:
    name = MONTHS[within(month, 1, 12) - 1]
    return name[:3] if to_boolean(short) else name


def weekday_name(day: Value, short: Value = False, first_day: Value = 0) -> str:
    name = WEEKDAYS[(within(day, 1, 7) + first_weekday(first_day) - 2) % 7]
    return name[:3] if to_boolean(short) else name


FUNCTIONS: dict[str, Function] = {
    "FormatNumber": _number_formatter("{}"),
    "FormatCurrency": _number_formatter("${}", brackets_negatives=True),
    "FormatPercent": _number_formatter("{}%", scale=100),
    "FormatDateTime": format_date_time,
    "MonthName": month_name,
    "WeekdayName": weekday_name,
}
