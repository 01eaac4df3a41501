"""Reads and writes numbers as the en-US locale does."""

import re
import sys
from decimal import ROUND_HALF_UP, Context, Decimal

DOUBLE_DIGITS, SINGLE_DIGITS = 15, 7

_CONTEXTS = {digits: Context(digits, ROUND_HALF_UP) for digits in (DOUBLE_DIGITS, SINGLE_DIGITS)}
_NUMBER = re.compile(
    r"""(?P<before> [-+($\s]*+ )
        (?P<digits> [0-9][0-9,]*+ (?:\.[0-9]*+)? | \.[0-9]++ )
        (?: [de] (?P<exponent> [-+]?[0-9]{1,9} ) )?
        (?P<after> [-+)$\s]*+ )""",
    re.VERBOSE | re.IGNORECASE,
)
_RADIX = re.compile(r"\s*&(?:h(?P<hex>[0-9a-f]+)|o?(?P<octal>[0-7]+))\s*", re.IGNORECASE)
_SIGNS = {
    ("", ""): "",
    ("+", ""): "",
    ("", "+"): "",
    ("-", ""): "-",
    ("", "-"): "-",
    ("(", ")"): "-",
}


def parse_number(text: str) -> Decimal | None:
    """The number that a text spells, with any sign, commas and dollar. None if it spells none."""
    if match := _NUMBER.fullmatch(text):
        before, after = (re.sub(r"[$\s]", "", match[side]) for side in ("before", "after"))
        if (before, after) not in _SIGNS:
            return None
        digits = match["digits"].replace(",", "")
        return Decimal(f"{_SIGNS[before, after]}{digits}e{match['exponent'] or 0}")
    if match := _RADIX.fullmatch(text):
        bits = int(match["hex"], 16) if match["hex"] else int(match["octal"], 8)
        if bits.bit_length() > sys.float_info.max_exp:  # no subtype holds it, and Decimal is slow
            return Decimal("Infinity")
        return Decimal(signed(bits, 32))
    return None


def signed(bits: int, width: int) -> int:
    """A pattern of bits as a number in two's complement. A wider one is left as it is."""
    return bits - 2**width if 2 ** (width - 1) <= bits < 2**width else bits


def rounded_to_digits(number: float, digits: int) -> Decimal:
    """Round to significant digits. A half goes away from zero, unlike in Python's formatting."""
    context = _CONTEXTS[digits]
    return context.create_decimal_from_float(number).normalize(context)


def format_float(number: float, digits: int) -> str:
    """In plain form where that takes no more than `digits` digits, and else with an exponent."""
    if number == 0:
        return "0"
    rounded = rounded_to_digits(number, digits)
    power, decimals = rounded.adjusted(), -int(rounded.as_tuple().exponent)
    if power >= digits or decimals > digits:
        return f"{rounded.scaleb(-power):f}E{power:+03}"
    return f"{rounded:f}"


def format_currency(number: Decimal) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".") if number else "0"
