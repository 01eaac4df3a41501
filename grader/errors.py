"""The failures that are expected. Any other exception is a bug."""

from collections.abc import Iterable


class GradeError(Exception):
    """Bad usage or a bad file. It is shown without a traceback, and the exit status is 2."""


class BadSubmission(GradeError):
    """What was handed in cannot be graded. `advice` is the lines that its sender is to read."""

    def __init__(self, message: str, *advice: str) -> None:
        super().__init__(message)
        self.advice = advice


class Stopped(BaseException):
    """The grading was told to stop. Like KeyboardInterrupt, it is never blamed on a plugin."""

    def __init__(self, signal: int = 0) -> None:
        self.signal = signal


class WrongAnswer(Exception):
    """Raised by a judge or a comparison, with one line that tells the contestant what is wrong.

    `kind` names the fault where the output itself varies from run to run. Entries that fail with
    the same kinds as a solution in `mistakes/` are given its hint.
    """

    def __init__(self, message: str, kind: str | None = None) -> None:
        super().__init__(message)
        self.message, self.kind = message, kind


def suggestion(word: str, known: Iterable[str], *, listed: str = "") -> str:
    """The end of a message about an unknown name: the nearest known one, or else all of them.

    `listed` is all of them in the caller's own words.
    """
    from difflib import get_close_matches  # every command imports this module, and few misspell

    names = sorted(known)
    if close := get_close_matches(word.lower(), names, n=1):
        return f"did you mean {close[0]}?"
    if not names:
        return "there are none"
    listed = listed or ", ".join(names[:12]) + (", ..." if len(names) > 12 else "")
    return f"choose from {listed}"
