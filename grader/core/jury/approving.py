"""Asks a running server to apply what is waiting. They talk through the record."""

import time
from collections.abc import Callable

from grader.core.record.record import Record
from grader.errors import GradeError
from grader.model import Act

_PAUSE = 0.05


def ask_to_apply(
    record: Record, waiting: str, author: str, may_wait: Callable[[], bool]
) -> Act | None:
    """The act that now counts, if any was waiting. Raises GradeError if it is not applied."""
    number = record.log.approve(waiting, author)
    try:
        while (answer := record.log.answer_to(number)) is None:
            if not may_wait():
                raise GradeError("the server did not answer; its log says whether that was applied")
            time.sleep(_PAUSE)
    finally:
        record.log.withdraw(number)
    if isinstance(answer, Act):
        return answer
    if answer:
        raise GradeError(answer)
    return None
