"""`server.db`, which holds the accounts and messages. Unlike the cache, it must be kept."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from grader.errors import GradeError
from grader.files.reading import shown

FILE = "server.db"
# The statements that lead to each version of the schema, from the one before. Only add to this.
_MIGRATIONS = (
    (
        """CREATE TABLE accounts (
            name TEXT PRIMARY KEY, code_hash TEXT NOT NULL UNIQUE, jury INTEGER NOT NULL,
            read_until REAL NOT NULL DEFAULT 0)""",
        """CREATE TABLE sessions (
            token_hash TEXT PRIMARY KEY, name TEXT NOT NULL, expires REAL NOT NULL)""",
        """CREATE TABLE messages (
            id INTEGER PRIMARY KEY, author TEXT NOT NULL, event TEXT, question TEXT,
            asked REAL NOT NULL, answer TEXT, answered REAL, public INTEGER NOT NULL DEFAULT 0)""",
    ),
)
_BUSY_SECONDS = 30


class Database:
    """Any thread may use it, and `grade invite` may open the file while a server has it."""

    def __init__(self, root: Path) -> None:
        self.root, self._path, self._lock = root, root / FILE, RLock()
        self._file = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            self._connection = sqlite3.connect(
                self._path, timeout=_BUSY_SECONDS, check_same_thread=False
            )
            self._migrate()
        except sqlite3.Error as error:
            advice = "it is left as it is; if it is damaged, put a backup in its place"
            raise GradeError(f"{shown(self._path)}: {error}; {advice}") from error

    def claim(self) -> None:
        """Become the folder's one server, for as long as this is open."""
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise GradeError(f"{shown(self._path)}: another server has this contest") from error

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on disk when it ends."""
        with self._lock, self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def close(self) -> None:
        with self._lock:
            self._connection.close()
        os.close(self._file)

    def _migrate(self) -> None:
        with self.writing() as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > len(_MIGRATIONS):
                raise GradeError(f"{shown(self._path)}: a newer grader wrote it; upgrade this one")
            for number, statements in enumerate(_MIGRATIONS[version:], version + 1):
                for statement in statements:
                    database.execute(statement)
                database.execute(f"PRAGMA user_version = {number}")
