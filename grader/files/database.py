"""A SQLite file that must be kept: it has a version, and is never thrown away."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from msgspec import Struct

from grader.errors import GradeError
from grader.files.ignoring import have_git_ignore
from grader.files.reading import shown
from grader.files.writing import replacing, sole_writer

_BUSY_SECONDS = 30
_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_COUNT_OF_WRITES = 4, 24  # its size and its place in the file's header


class Schema(Struct, frozen=True):
    """A kind of database. Each migration leads to the next version, so only ever add to them."""

    file: str
    migrations: Sequence[Sequence[str]]
    if_damaged: str  # what to do then
    mode: int = 0o666


class StorageError(GradeError):
    """A database could not be read or written."""


class Database:
    """Any thread may use it, and other processes may have the file open too.

    It has a rollback journal, since a write-ahead log works on no network drive or read-only one.
    """

    def __init__(self, root: Path, schema: Schema) -> None:
        self.root, self.path, self._schema = root, root / schema.file, schema
        self._lock, self._writes = RLock(), 0
        self._alarm: Callable[[str], None] | None = None
        have_git_ignore(self.path)
        with self._explained():
            if not self.path.exists():
                with sole_writer(root):
                    if not self.path.exists():  # another run may just have made it
                        self._create(self._migrate)
            self._connect()
        try:
            self._check()
        except StorageError:
            self.close()
            raise

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, self._explained():
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on disk when it ends. One within it is part of it."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield self._connection
                return
            self.keep_in_place()
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection

    def guard(self, alarm: Callable[[str], None]) -> None:
        """From now on what we have open is the true one, whatever becomes of the file."""
        self._alarm = alarm

    def keep_in_place(self) -> None:
        """If it is guarded and its file was removed or replaced, put it back and say so."""
        if not self._alarm:
            return
        name = self.path.name
        with self._lock, self._explained():
            if not (
                self.path.exists() and os.path.samestat(self.path.stat(), os.fstat(self._file))
            ):
                self._alarm(f"{name} was {self._put_back()}.")
            elif self._count_writes() < self._writes:
                self._alarm(f"{name} was overwritten with an older copy, and has lost all since.")
            self._writes = self._count_writes()

    def damaged(self, cause: object) -> StorageError:
        advice = f"It is left as it is. {self._schema.if_damaged}"
        return StorageError(f"{shown(self.path)} is damaged: {cause}. {advice}")

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            os.close(self._file)

    def _create(self, fill: Callable[[sqlite3.Connection], None]) -> None:
        """It appears whole, so that an empty file is known for a damaged one."""
        with (
            replacing(self.path, self._schema.mode) as file,
            closing(sqlite3.connect(file.name)) as fresh,
        ):
            fresh.execute("PRAGMA journal_mode = OFF")
            fill(fresh)
            fresh.commit()

    def _connect(self) -> None:
        # It stays open, since closing any descriptor of a file would drop SQLite's locks on it.
        self._file = os.open(self.path, os.O_RDONLY)
        self._connection = sqlite3.connect(
            self.path, timeout=_BUSY_SECONDS, check_same_thread=False
        )
        self._connection.execute("PRAGMA synchronous = EXTRA")
        self._writes = self._count_writes()

    def _count_writes(self) -> int:
        return int.from_bytes(os.pread(self._file, *_COUNT_OF_WRITES))

    def _check(self) -> None:
        ((version,),) = self.rows("PRAGMA user_version")
        if version > len(self._schema.migrations):
            advice = "upgrade this one. The file is left as it is."
            raise StorageError(f"{shown(self.path)}: a newer grader wrote it; {advice}")
        if version < 1:
            raise self.damaged("it is empty, or another program's")
        # A page that was cut short raises no error: it only reads as empty.
        if self.rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise self.damaged("it fails SQLite's check")
        if version < len(self._schema.migrations):
            with self.writing() as database:
                self._migrate(database)

    def _migrate(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        for number, statements in enumerate(self._schema.migrations[version:], version + 1):
            for statement in statements:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {number}")

    def _put_back(self) -> str:
        """Returns what happened."""
        told = "removed while the server ran. The server has put it back"
        if self.path.exists():
            aside = self.path.rename(f"{self.path}.replaced-{time.time_ns()}")
            told = told.replace("removed", "replaced") + f", and kept the other as {aside.name}"
        self._create(self._connection.backup)
        self.close()
        self._connect()
        return told

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise self.damaged(error) from error
            raise StorageError(f"{shown(self.path)}: {error}") from error
