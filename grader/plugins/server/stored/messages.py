"""Contestants' questions, the jury's answers, announcements, and messages to one contestant."""

import json
import time
from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct

from grader.files.database import Database
from grader.plugins.server.stored.accounts import Account

_VISIBLE = """(?1 IN (author, recipient) OR public AND CASE WHEN event IS NULL
    THEN ?3 IS NULL OR answered < ?3 ELSE event NOT IN (SELECT value FROM json_each(?2)) END)"""
_OPEN = "question IS NOT NULL AND (answer IS NULL OR withdrawn)"


class Message(Struct, frozen=True):
    """What the jury says unasked is an answer with no question. Times are seconds since 1970."""

    id: int
    author: str
    event: str | None
    question: str | None
    asked: float
    answer: str | None
    answered: float | None
    public: bool
    recipient: str | None
    judge: str  # who last wrote or withdrew the answer
    reworded: str | None  # the question as all but its asker see it
    withdrawn: bool
    revision: int  # the times that the jury has written to it

    @property
    def public_question(self) -> str:
        return (self.question or "") if self.reworded is None else self.reworded


class Withheld(NamedTuple):
    """Others' messages about these `events` are not shown, nor general ones `since` then."""

    events: Collection[str]
    since: float | None

    def values(self) -> tuple[str, float | None]:
        return json.dumps([*self.events]), self.since


class Messages:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ask(self, author: str, event: str | None, question: str) -> None:
        with self._database.writing() as database:
            database.execute(
                "INSERT INTO messages (author, event, question, asked) VALUES (?, ?, ?, ?)",
                (author, event, question, time.time()),
            )

    def tell(self, judge: str, event: str | None, text: str, recipient: str | None) -> None:
        """With no recipient, it is for everyone."""
        with self._database.writing() as database:
            database.execute(
                """INSERT INTO messages
                    (author, judge, event, answer, recipient, public, asked, answered, revision)
                    VALUES (?1, ?1, ?2, ?3, ?4, ?4 IS NULL, ?5, ?5, 1)""",
                (judge, event, text, recipient, time.time()),
            )

    def revise(self, message: Message) -> bool:
        """Store what the jury has made of it, unless somebody else has since that `revision`."""
        with self._database.writing() as database:
            update = """UPDATE messages SET answer = ?, public = ?, judge = ?, reworded = ?,
                withdrawn = ?, answered = ?, revision = revision + 1
                WHERE id = ? AND revision = ?"""
            said = message.answer, message.public, message.judge, message.reworded
            row = *said, message.withdrawn, time.time(), message.id, message.revision
            return bool(database.execute(update, row).rowcount)

    def numbered(self, number: int) -> Message | None:
        return next(iter(self._found("id = ?", number)), None)

    def visible_to(self, account: Account, withheld: Withheld) -> list[Message]:
        """Open questions come first, the oldest on top, and then the rest, the newest on top."""
        order = f"ORDER BY NOT ({_OPEN}), CASE WHEN {_OPEN} THEN asked ELSE -answered END"
        if account.jury:
            return self._found(f"1 {order}")
        return self._found(f"{_VISIBLE} {order}", account.name, *withheld.values())

    def unread(self, account: Account, withheld: Withheld, since: float) -> list[Message]:
        """The newest first."""
        condition = f"{_VISIBLE} AND answered > ?4 ORDER BY answered DESC"
        return self._found(condition, account.name, *withheld.values(), since)

    def open_questions(self) -> int:
        return int(self._database.rows(f"SELECT count(*) FROM messages WHERE {_OPEN}")[0][0])

    def _found(self, condition: str, *values: object) -> list[Message]:
        query = f"SELECT {', '.join(Message.__struct_fields__)} FROM messages WHERE {condition}"
        return [Message(*row) for row in self._database.rows(query, *values)]
