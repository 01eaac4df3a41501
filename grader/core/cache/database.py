"""The cache's SQLite file. Trouble with it costs a notice, and no more."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from grader.core.cache.blobs import IN_A_FILE
from grader.files.reading import shown
from grader.model import MIB

SCHEMA = 4
NAMES_A_FILE = f"instr(record, '{IN_A_FILE}')"  # a query needs these very words to use the index
# A key is a build's, with one record, or a job's, with one for each case.
_TABLES = (
    "TABLE records (key BLOB, part BLOB, record BLOB, PRIMARY KEY (key, part)) WITHOUT ROWID",
    "TABLE uses (key BLOB PRIMARY KEY, used INTEGER NOT NULL) WITHOUT ROWID",
    f"INDEX records_with_files ON records (key) WHERE {NAMES_A_FILE}",
)
_DAMAGED = "cache.damaged-"
_LOG_BYTES = 4 * MIB  # about where SQLite starts its log again
_BUSY_SECONDS = 30


class _Newer(Exception):
    """A later release wrote this file, which is left as it is."""


class Database:
    """A connection, for one thread at a time. After trouble, it is empty and keeps nothing."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._path, self._notify = path, notify
        self._database: sqlite3.Connection | None = None
        self._renewed = False
        self._guarded(self._connect)

    def read(self, key: bytes) -> dict[bytes, bytes]:
        """A key's records, by part."""
        query = "SELECT part, record FROM records WHERE key = ?"
        rows = self._guarded(lambda: self._database and list(self._database.execute(query, [key])))
        return dict(rows or ())

    def write(self, change: Callable[[sqlite3.Connection], None]) -> None:
        """Make a change in one transaction, during which no other run can write."""

        def transact() -> None:
            if self._database:
                with self._database:
                    self._database.execute("BEGIN IMMEDIATE")
                    change(self._database)

        self._guarded(transact)

    def damaged_files(self) -> list[Path]:
        """Those that were set aside, the oldest first."""
        return sorted(self._path.parent.glob(f"{_DAMAGED}*"))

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
        # A power cut may then lose the last results, but cannot damage the file.
        self._database.execute("PRAGMA synchronous = NORMAL")
        self._database.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES}")
        if version < SCHEMA:
            self._create(self._database)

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
        # The file then shrinks as rows go. It must be rewritten once for that to take effect.
        database.executescript("PRAGMA auto_vacuum = FULL; VACUUM")
        self.write(_recreate)

    def _guarded[T](self, action: Callable[[], T]) -> T | None:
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
        aside = self._path.with_name(f"{_DAMAGED}{time.time_ns()}")
        for end in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self._path}{end}").rename(f"{aside}{end}")
        self._notify(f"The cache was damaged, and is set aside as {shown(aside)}.")
        self._connect()


def _recreate(database: sqlite3.Connection) -> None:
    """Every key holds the grader's version, so nothing that an older one kept could be found."""
    if database.execute("PRAGMA user_version").fetchone()[0] < SCHEMA:  # or another run was first
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        for (name,) in tables.fetchall():
            database.execute(f'DROP TABLE "{name}"')
        for each in _TABLES:
            database.execute(f"CREATE {each}")
        database.execute(f"PRAGMA user_version = {SCHEMA}")


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        return code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return False
