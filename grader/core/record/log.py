"""The acts that count, those that wait, and the approvals that pass from the jury to a server."""

from typing import NamedTuple

import msgspec

from grader.files.database import Database
from grader.model import Act, ActKind, Waiting


class Approval(NamedTuple):
    """Somebody asks that what is waiting be applied: that with this id, or with none, any edit."""

    id: int
    waiting: str
    author: str


class _Answer(NamedTuple):
    answer: Act | str


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, act: Act) -> None:
        with self._database.writing() as database:
            database.execute("INSERT INTO log (act) VALUES (?)", [msgspec.json.encode(act)])

    def newest(self, most: int = -1) -> list[Act]:
        rows = self._database.rows("SELECT act FROM log ORDER BY id DESC LIMIT ?", most)
        return [self._decoded(act, Act) for (act,) in rows]

    def waiting(self, kind: ActKind) -> Waiting | None:
        """The edit, or the rejudge."""
        rows = self._database.rows("SELECT id, act, basis FROM waiting WHERE kind = ?", kind)
        found = (Waiting(name, self._decoded(act, Act), basis) for name, act, basis in rows)
        return next(found, None)

    def all_waiting(self) -> list[Waiting]:
        return [each for kind in (ActKind.REJUDGE, ActKind.EDIT) if (each := self.waiting(kind))]

    def waiting_ids(self) -> dict[str, str]:
        """By kind. This is quick enough for every page, as a long preview is not."""
        return dict(self._database.rows("SELECT kind, id FROM waiting"))

    def set_waiting(self, kind: ActKind, waiting: Waiting | None) -> None:
        with self._database.writing() as database:
            database.execute("DELETE FROM waiting WHERE kind = ?", [kind])
            if waiting:
                row = kind, waiting.id, msgspec.json.encode(waiting.act), waiting.basis
                database.execute("INSERT INTO waiting VALUES (?, ?, ?, ?)", row)

    def approve(self, waiting: str, author: str) -> int:
        """Returns the number under which the server will answer."""
        with self._database.writing() as database:
            query = "INSERT INTO approvals (waiting, author) VALUES (?, ?)"
            return database.execute(query, (waiting, author)).lastrowid or 0

    def approvals(self) -> list[Approval]:
        query = "SELECT id, waiting, author FROM approvals WHERE answer IS NULL ORDER BY id"
        return [Approval(*row) for row in self._database.rows(query)]

    def answer(self, approval: Approval, answer: Act | str) -> None:
        """With the act that now counts, or else the reason why none does."""
        with self._database.writing() as database:
            row = msgspec.json.encode(_Answer(answer)), approval.id
            database.execute("UPDATE approvals SET answer = ? WHERE id = ?", row)

    def answer_to(self, number: int) -> Act | str | None:
        rows = self._database.rows("SELECT answer FROM approvals WHERE id = ?", number)
        if not rows:
            return "the server was restarted; see what is waiting, and try again"
        return self._decoded(rows[0][0], _Answer).answer if rows[0][0] else None

    def withdraw(self, number: int | None = None) -> None:
        """One approval, or all of them."""
        with self._database.writing() as database:
            database.execute("DELETE FROM approvals WHERE id = coalesce(?, id)", [number])

    def _decoded[T](self, data: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(data, type=kind)
        except (msgspec.DecodeError, TypeError, UnicodeError) as error:
            raise self._database.damaged("part of its log cannot be read") from error
