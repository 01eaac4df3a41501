"""Gives a contestant a report when nothing could be graded. With none, they would see no reason."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.cli.output import deliver
from grader.core.loading import blamed_on
from grader.errors import BadSubmission
from grader.hookspecs import Reporter


@contextmanager
def refusal_reported(reporter: Reporter | None, output: Path | None) -> Iterator[None]:
    """Write what the report has to say of an error, before that goes on."""
    try:
        yield
    except Exception as error:
        with blamed_on("a report's refusal"):
            text = _refusal(reporter, error) if reporter else None
        if text:
            deliver(text, output)
        raise


def _refusal(reporter: Reporter, error: Exception) -> str | None:
    from grader.core.sandbox.choice import NoSandbox

    if isinstance(error, BadSubmission):
        return reporter.refusal(error.advice, True)
    # Any other error may quote a hidden case.
    return reporter.refusal(str(error).split("\n") if isinstance(error, NoSandbox) else (), False)
