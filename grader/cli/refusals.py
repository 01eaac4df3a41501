"""Gives Gradescope a `results.json` when nothing could be graded. With none, it shows no reason."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.cli.output import deliver
from grader.errors import GradeError


class BadSubmission(GradeError):
    """What was handed in cannot be graded. `advice` is the lines that its sender is to read."""

    def __init__(self, message: str, *advice: str) -> None:
        super().__init__(message)
        self.advice = advice


@contextmanager
def refusal_reported(format_name: str, output: Path | None) -> Iterator[None]:
    """For the format `gradescope`, report an error to the contestant before it goes on."""
    try:
        yield
    except Exception as error:
        if format_name == "gradescope":
            deliver(_refusal(error), output)
        raise


def _refusal(error: Exception) -> str:
    from grader.core.sandbox.choice import NoSandbox
    from grader.plugins.exports.gradescope import render_our_failure, render_refusal

    if isinstance(error, BadSubmission):
        return render_refusal(error.advice)
    # Any other error may quote a hidden case.
    return render_our_failure(str(error).split("\n") if isinstance(error, NoSandbox) else ())
