"""How large the cache may be. That belongs to the machine, so the environment says."""

import os
import re

from grader.errors import GradeError
from grader.model import MIB

_VARIABLE = "GRADE_CACHE_MIB"
# Twice what 1,300 attempts need, if a quarter of them build to 3 MB as Go and Haskell may.
_DEFAULT_MIB = 2048


def size_bound() -> int:
    """The bound, in bytes."""
    text = os.environ.get(_VARIABLE, "").strip()
    if not text:
        return _DEFAULT_MIB * MIB
    # Zero is refused: some would mean no cache by it, and some no bound.
    if not re.fullmatch("[0-9]{1,18}", text) or int(text) == 0:
        raise GradeError(
            f"{_VARIABLE} must be a whole number of MiB above 0, such as {_DEFAULT_MIB}, "
            f"not {text!r}"
        )
    return int(text) * MIB
