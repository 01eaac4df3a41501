"""What the jury's routes share: the log, and the refusal of what cannot be done."""

from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.exceptions import Conflict

from grader.errors import GradeError
from grader.files.database import StorageError
from grader.model import Act, ActKind
from grader.plugins.server.web.guards import member
from grader.plugins.server.web.services import services
from grader.text import as_written


def log_act(kind: ActKind, *details: str) -> None:
    """Under the name of the judge who is asking."""
    live, lines = services().round, (as_written(" ".join(each.split())) for each in details)
    live.record.log.add(
        Act(kind=kind, time=live.clock.now(), author=member().name, details=(*lines,))
    )


def sentence(error: Exception) -> str:
    """A file's or a folder's name may come first, and keeps its letters."""
    text = str(error)
    return f"{text[0].upper() if text.partition(' ')[0].isalpha() else text[0]}{text[1:]}."


@contextmanager
def as_conflict() -> Iterator[None]:
    try:
        yield
    except StorageError:
        raise
    except GradeError as error:
        raise Conflict(sentence(error)) from error
