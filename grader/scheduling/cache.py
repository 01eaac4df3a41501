"""Outcomes kept in SQLite under `.grade/`, by a digest of all that could change them."""

import hashlib
import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path, PurePath
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from grader.files.reading import shown
from grader.model import Case, Outcome, Verdict
from grader.scheduling.jobs import Job

SCHEMA = 1
_TABLE = """CREATE TABLE IF NOT EXISTS outcomes (
    job BLOB, test BLOB, outcome BLOB NOT NULL, PRIMARY KEY (job, test)) WITHOUT ROWID"""
_BUSY_SECONDS = 30

T = TypeVar("T")


class _Newer(Exception):
    """A later release wrote this file, which is left as it is."""


def _digest(*values: object) -> bytes:
    encoded = msgspec.msgpack.encode(values, order="deterministic")
    return hashlib.blake2b(encoded, digest_size=16).digest()


class Cache:
    """`grader` names the code that judges. Trouble with the file costs a notice, and no more."""

    def __init__(self, root: Path, grader: str, notify: Callable[[str], None]) -> None:
        self._grader = grader
        self._case_keys: dict[Case, bytes] = {}
        self._path = root / ".grade" / "cache.sqlite"
        self._notify = notify
        self._database: sqlite3.Connection | None = None
        self._decoder = msgspec.json.Decoder(Outcome)
        self._renewed = False
        self._guarded(self._connect)

    def read(self, job: Job, stamp: str) -> list[Outcome | None]:
        """What is known for each of the job's cases. `stamp` names the sandbox and the runtime."""

        def select() -> dict[bytes, Outcome]:
            assert self._database
            query = "SELECT test, outcome FROM outcomes WHERE job = ?"
            rows = self._database.execute(query, [self._key(job, stamp)])
            return {case: self._decoder.decode(outcome) for case, outcome in rows}

        found = self._guarded(select) if self._database else None
        return [found.get(self._case_key(case)) if found else None for case in job.cases]

    def write(self, job: Job, stamp: str, outcomes: Iterable[Outcome]) -> None:
        def insert() -> None:
            assert self._database
            with self._database:
                self._database.executemany("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)", rows)

        key, rows = self._key(job, stamp), []
        for case, outcome in zip(job.cases, outcomes, strict=True):
            if not outcome.verdict.undecided and outcome.verdict is not Verdict.NOT_RUN:
                with suppress(UnicodeEncodeError):  # an answer that is not UTF-8 is made anew
                    rows.append((key, self._case_key(case), msgspec.json.encode(outcome)))
        if self._database:
            self._guarded(insert)

    def _key(self, job: Job, stamp: str) -> bytes:
        program = replace(job.program, file=PurePath(job.program.file).name)  # messages may hold it
        return _digest(self._grader, stamp, job.rules, program, job.answering)

    def _case_key(self, case: Case) -> bytes:
        if case not in self._case_keys:
            self._case_keys[case] = _digest(repr(case))
        return self._case_keys[case]

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _connect(self) -> None:
        self._path.parent.mkdir(exist_ok=True)
        if not (ignore := self._path.with_name(".gitignore")).exists():
            ignore.write_text("*\n")
        self._database = sqlite3.connect(self._path, timeout=_BUSY_SECONDS)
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
        database.executescript(f"BEGIN IMMEDIATE; {_TABLE}; PRAGMA user_version = {SCHEMA}; COMMIT")

    def _guarded(self, action: Callable[[], T]) -> T | None:
        try:
            return action()
        except (sqlite3.Error, msgspec.DecodeError, TypeError, OSError, _Newer) as error:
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
    return isinstance(error, msgspec.DecodeError | TypeError)
