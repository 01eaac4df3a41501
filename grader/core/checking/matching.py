"""Says whether two words match, given an event's tolerance and its view of letter case."""

import re
from decimal import Context, Decimal

from grader.model import Leniency

# Bounded, since an entry writes this text. `nan` and `inf` are words, and match no number.
_NUMBER = re.compile(r"[-+]?(?:\d{1,400}(?:\.\d{0,1100})?|\.\d{1,1100})(?:[eE][-+]?\d{1,4})?", re.A)
_LARGEST = 12_000  # as a power of ten
_EXACT = Context(prec=30_000)  # enough for any sum or product of such numbers


def words_match(wanted: str, got: str, leniency: Leniency) -> bool:
    if wanted == got or (leniency.ignore_case and wanted.casefold() == got.casefold()):
        return True
    if not (leniency.tolerates and _NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(got)):
        return False
    return numbers_match(Decimal(wanted), Decimal(got), leniency)


def numbers_match(wanted: Decimal, got: Decimal, leniency: Leniency) -> bool:
    """In decimal and with no rounding, so that a difference of just the tolerance is within it."""
    if not leniency.tolerates or max(abs(wanted.adjusted()), abs(got.adjusted())) > _LARGEST:
        return wanted == got
    error = _EXACT.subtract(got, wanted).copy_abs()
    relative = _EXACT.multiply(leniency.relative or 0, wanted.copy_abs())
    return error <= max(leniency.absolute or 0, relative)
