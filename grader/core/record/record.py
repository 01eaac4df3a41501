"""Opens a contest's record."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from grader.core.record.log import Log
from grader.core.record.outcomes import Outcomes
from grader.core.record.schema import SCHEMA
from grader.files.database import Database
from grader.files.reading import shown
from grader.model import Contest


class Record:
    """Making one raises GradeError if the file is damaged, or a newer release's."""

    def __init__(self, root: Path) -> None:
        self.database = Database(root, SCHEMA)
        self.is_writable = _is_writable(root)
        self.outcomes = Outcomes(self.database, is_writable=self.is_writable)
        self.log = Log(self.database)

    @property
    def is_served(self) -> bool:
        """Whether what counts is a server's last approved contest, and not the folder as it is.

        That lasts until the server is stopped with no edit waiting, so it outlasts a crash.
        """
        return bool(self.database.rows("SELECT since FROM served"))

    def set_served(self, is_served: bool) -> None:
        with self.database.writing() as database:
            database.execute("DELETE FROM served")
            if is_served:
                database.execute("INSERT INTO served VALUES (?)", [datetime.now(UTC).isoformat()])

    def close(self) -> None:
        self.outcomes.close()
        self.database.close()


def has_record(root: Path) -> bool:
    return (root / SCHEMA.file).exists()


@contextmanager
def record_of(contest: Contest, notify: Callable[[str], None]) -> Iterator[Record | None]:
    """None is begun before there is an entry, or where it cannot be written."""
    root = contest.root
    if contest.attempts and not _is_writable(root):
        notify(
            f"Warning: {shown(root / SCHEMA.file)} cannot be written, so no new verdict is kept."
        )
    if has_record(root) or (contest.attempts and _is_writable(root)):
        with closing(Record(root)) as record:
            yield record
    else:
        yield None


def _is_writable(root: Path) -> bool:
    """SQLite makes a journal beside the file."""
    file = root / SCHEMA.file
    return os.access(root, os.W_OK) and (os.access(file, os.W_OK) or not file.exists())
