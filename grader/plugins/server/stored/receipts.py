"""Which attempts came through the server. Each is noted just before it is stored.

So whenever the server is killed, an attempt that is in the folder has its receipt.
"""

from collections.abc import Iterable
from datetime import datetime

from grader.files.database import Database
from grader.model import Attempt
from grader.model.stamps import stamp_time


class Receipts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, attempt: Attempt, token: str) -> None:
        """`token` is of the sender's choosing, and comes again if they send it again."""
        with self._database.writing() as database:
            row = attempt.contestant, token, *_described(attempt)
            database.execute("INSERT INTO receipts VALUES (?, ?, ?, ?, ?)", row)

    def sent_with(self, name: str, token: str, own: Iterable[Attempt]) -> Attempt | None:
        query = "SELECT event, received, sha256 FROM receipts WHERE name = ? AND token = ?"
        rows = self._database.rows(query, name, token) if token else []
        return next((each for each in own if _described(each) in rows), None) if rows else None

    def among(self, files: Iterable[str]) -> dict[str, datetime]:
        """Those of these files that came through the server, with their times."""
        rows = set(self._database.rows("SELECT name, received FROM receipts"))
        found = {}
        for file in files:
            folder, _, name = file.rpartition("/")
            try:
                time = stamp_time(name)
            except ValueError:
                continue
            if time and (folder.rpartition("/")[2], time.timestamp()) in rows:
                found[file] = time
        return found


def _described(attempt: Attempt) -> tuple[str, float, str]:
    received = attempt.received.timestamp() if attempt.received else 0
    return attempt.event, received, attempt.program.sha256 or ""
