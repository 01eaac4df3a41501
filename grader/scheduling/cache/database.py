"""The cache's SQLite file. Trouble with it costs a notice, and no more."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from grader.files.reading import shown

SCHEMA = 2
# These also bring schema 1, which had no builds, up to date.
_TABLES = """
    CREATE TABLE IF NOT EXISTS outcomes (
        job BLOB, test BLOB, outcome BLOB NOT NULL, PRIMARY KEY (job, test)) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS builds (program BLOB PRIMARY KEY, build BLOB NOT NULL)"""
_BUSY_SECONDS = 30

Row = tuple[bytes, ...]
T = TypeVar("T")


class _Newer(Exception):
    """A later release wrote this file, which is left as it is."""


class Database:
    """One thread at a time may use it. After trouble, it reads as empty and keeps nothing."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._path, self._notify = path, notify
        self._database: sqlite3.Connection | None = None
        self._renewed = False
        self._guarded(self._connect)

    def read(self, query: str, key: bytes) -> list[Row]:
        def select() -> list[Row]:
            return self._database.execute(query, [key]).fetchall() if self._database else []

        return self._guarded(select) or []

    def write(self, statement: str, rows: Sequence[Row]) -> None:
        def insert() -> None:
            if self._database:
                with self._database:
                    self._database.executemany(statement, rows)

        self._guarded(insert)

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _connect(self) -> None:
        self._path.parent.mkdir(exist_ok=True)
        if not (ignore := self._path.with_name(".gitignore")).exists():
            ignore.write_text("*\n")
        self._database = sqlite3.connect(self._path, timeout=_BUSY_SECONDS, check_same_thread=False)
        (version,) = self._database.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA:
            raise _Newer("a newer grader wrote it")
        # A page that was cut short raises no error: it only reads as empty.
        if self._database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        if version < SCHEMA:
            self._create(self._database)
        # A power cut may then lose the last results, but cannot damage the file.
        self._database.execute("PRAGMA synchronous = NORMAL")

    def _create(self, database: sqlite3.Connection) -> None:
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                database.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:  # this pragma does not wait its turn
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
        database.executescript(
            f"BEGIN IMMEDIATE; {_TABLES}; PRAGMA user_version = {SCHEMA}; COMMIT"
        )

    def _guarded(self, action: Callable[[], T]) -> T | None:
        try:
            return action()
        except (sqlite3.Error, OSError, _Newer) as error:
            self.close()
            if _is_damage(error) and not self._renewed:
                self._renewed = True
                self._guarded(self._renew)
            else:
                cause = error.strerror if isinstance(error, OSError) else error
                self._notify(f"Grading without the cache, {shown(self._path)}: {cause}.")
            return None

    def _renew(self) -> None:
        aside = self._path.with_name(f"cache.damaged-{time.time_ns()}")
        for end in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self._path}{end}").rename(f"{aside}{end}")
        self._notify(f"The cache was damaged, and is set aside as {shown(aside)}.")
        self._connect()


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        return code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return False
