"""Which attempts came through the server. Each is noted just before it is stored.

So whenever the server is killed, an attempt that is in the folder has its receipt.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from grader.files.database import Database
from grader.model import Attempt
from grader.model.stamps import stamp_time


class Sent(NamedTuple):
    time: datetime
    digests: set[str]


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

    def among(self, files: Iterable[str]) -> dict[str, Sent]:
        """Those of these files whose contestant sent something at the time in their name."""
        digests: defaultdict[tuple[str, float], set[str]] = defaultdict(set)
        query = "SELECT name, received, sha256 FROM receipts"
        for name, time, sha256 in self._database.rows(query):
            digests[name, time].add(sha256)
        found = {}
        for file in files:
            *_, who, name = f"/{file}".split("/")
            with suppress(ValueError):  # its name holds no real time
                if (stamp := stamp_time(name)) and (sent := digests.get((who, stamp.timestamp()))):
                    found[file] = Sent(stamp, sent)
        return found


def _described(attempt: Attempt) -> tuple[str, float, str]:
    received = attempt.received.timestamp() if attempt.received else 0
    return attempt.event, received, attempt.program.sha256 or ""
