"""Puts what a plugin raises into one line that points at its code."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import GradeError, Stopped

_NOT_THE_PLUGIN = ("grader", "pluggy", "_pytest")


@contextmanager
def blamed_on(culprit: str) -> Iterator[None]:
    """Turn whatever a plugin raises into a one-line error."""
    try:
        yield
    except GradeError, Stopped, KeyboardInterrupt:
        raise
    except BaseException as error:  # sys.exit() and pytest.fail() are no Exception
        raise GradeError(f"{culprit} failed: {describe(error)}") from error


def describe(error: BaseException) -> str:
    """An exception in one line, with its place."""
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg} ({Path(error.filename or '').name}, line {error.lineno})"
    return f"{type(error).__name__}: {error}{place_of(error)}"


def place_of(error: BaseException) -> str:
    """The last line of a plugin that an exception passed through, in brackets, or nothing."""
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in _NOT_THE_PLUGIN and package not in sys.stdlib_module_names:
            place = f" ({Path(frame.f_code.co_filename).name}, line {line})"
    return place
