"""Contestants' questions, the jury's answers, and announcements."""

import time

from msgspec import Struct

from grader.files.database import Database
from grader.plugins.server.stored.accounts import Account

_VISIBLE = "(author = ?1 OR public)"


class Message(Struct, frozen=True):
    """An announcement is an answer with no question. Times are seconds since 1970."""

    id: int
    author: str
    event: str | None
    question: str | None
    asked: float
    answer: str | None
    answered: float | None
    public: bool


class Messages:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ask(self, author: str, event: str | None, question: str) -> None:
        with self._database.writing() as database:
            database.execute(
                "INSERT INTO messages (author, event, question, asked) VALUES (?, ?, ?, ?)",
                (author, event, question, time.time()),
            )

    def announce(self, author: str, text: str) -> None:
        with self._database.writing() as database:
            database.execute(
                """INSERT INTO messages (author, answer, asked, answered, public)
                    VALUES (?1, ?2, ?3, ?3, 1)""",
                (author, text, time.time()),
            )

    def answer(self, number: int, text: str, *, public: bool) -> bool:
        """Whether there is such a question. A later answer replaces an earlier one."""
        with self._database.writing() as database:
            update = "UPDATE messages SET answer = ?, answered = ?, public = ? WHERE id = ?"
            return bool(database.execute(update, (text, time.time(), public, number)).rowcount)

    def visible_to(self, account: Account) -> list[Message]:
        """Open questions come first, the oldest on top, and then the rest, the newest on top."""
        rows = self._database.rows(
            f"""SELECT id, author, event, question, asked, answer, answered, public FROM messages
                WHERE {_VISIBLE} OR ?2 ORDER BY answered IS NOT NULL, answered DESC, asked""",
            account.name,
            account.jury,
        )
        return [Message(*row) for row in rows]

    def waiting_for(self, account: Account) -> int:
        """For the jury, the open questions, and for a contestant, the unread answers."""
        if account.jury:
            rows = self._database.rows("SELECT count(*) FROM messages WHERE answer IS NULL")
        else:
            rows = self._database.rows(
                f"""SELECT count(*) FROM messages WHERE {_VISIBLE}
                    AND answered > (SELECT read_until FROM accounts WHERE name = ?1)""",
                account.name,
            )
        return int(rows[0][0])

    def mark_read(self, account: Account, until: float) -> None:
        with self._database.writing() as database:
            update = "UPDATE accounts SET read_until = ? WHERE name = ?"
            database.execute(update, (until, account.name))
