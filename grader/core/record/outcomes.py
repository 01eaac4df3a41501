"""The outcomes that stand, and those that a rejudge proposes in their place."""

import zlib
from collections.abc import Container, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from sqlite3 import Connection
from typing import NamedTuple

import msgspec
from msgspec import Struct

from grader.files.database import Database
from grader.model import Blob, MemoryBlob, Outcome


class Stamp(NamedTuple):
    """What reached an outcome. It is noted beside it, and is no part of its key."""

    grader: str
    machine: str


class Kept(Struct, frozen=True, omit_defaults=True):
    """One program's outcomes, by case. If it is `provoked`, its judge errors are its own doing.

    If it `is_retimed`, it ran under a limit that was derived again, and not under its key's.
    """

    outcomes: Mapping[bytes, Outcome] = {}
    provoked: bool = False
    is_retimed: bool = False


class Filed(NamedTuple):
    """All that stands under a key. `version` changes whenever that does."""

    kept: Kept
    stamps: frozenset[Stamp]
    version: int


_NOTHING = Filed(Kept(), frozenset(), 0)


class Proposed(NamedTuple):
    """A fresh run's outcomes. `basis` stands for the cases that the event had then."""

    basis: bytes
    stamp: Stamp
    kept: Kept


class _Addition(NamedTuple):
    key: bytes
    version: int
    stamp: Stamp
    kept: Kept
    done: Future[bool]


class Outcomes:
    """With `is_writable` false, whatever is added is forgotten."""

    def __init__(self, database: Database, *, is_writable: bool) -> None:
        self._database, self._is_writable = database, is_writable
        self._additions: SimpleQueue[_Addition] = SimpleQueue()
        self._writer = ThreadPoolExecutor(1)
        self._encoder = msgspec.msgpack.Encoder(enc_hook=Blob.read)
        self._decoder = msgspec.msgpack.Decoder(Kept, dec_hook=lambda _, data: MemoryBlob(data))

    def read(self, keys: Sequence[bytes], retimed: Container[bytes] = ()) -> list[Filed]:
        """What ran under a limit that was derived again counts only for the `retimed` keys."""
        query = f"""SELECT key, outcomes.id, grader, machine, kept FROM outcomes
            JOIN stamps ON stamp = stamps.id WHERE key IN ({", ".join("?" * len(keys))})
            ORDER BY outcomes.id"""
        found: dict[bytes, Filed] = {}
        for key, version, grader, machine, data in self._database.rows(query, *keys):
            kept, stamps = self._decoded(data), frozenset([Stamp(grader, machine)])
            if kept.is_retimed and key not in retimed:
                kept, stamps = Kept(), frozenset()
            if earlier := found.get(key):
                outcomes = {**kept.outcomes, **earlier.kept.outcomes}
                kept = Kept(outcomes, kept.provoked or earlier.kept.provoked)
                stamps |= earlier.stamps
            found[key] = Filed(kept, stamps, version)
        return [found.get(key, _NOTHING) for key in keys]

    def add(self, key: bytes, version: int, stamp: Stamp, kept: Kept) -> Future[bool]:
        """True once it is on disk, or False if somebody else has written since `version`."""
        done: Future[bool] = Future()
        if self._is_writable:
            self._additions.put(_Addition(key, version, stamp, kept, done))
            self._writer.submit(self._write)
        else:
            done.set_result(True)
        return done

    def first_answered(self, answered: Mapping[bytes, bytes | None]) -> dict[bytes, bytes]:
        """By question, the digest that a generated case had when it was first drawn or answered."""
        first = self._answers() if answered else {}
        new = {key: each for key, each in answered.items() if each and key not in first}
        if new and self._is_writable:
            with self._database.writing() as database:
                database.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?)", new.items())
            return self._answers()
        return first

    def answer_anew(self, answered: Mapping[bytes, bytes]) -> None:
        if self._is_writable:
            with self._database.writing() as database:
                database.executemany("REPLACE INTO answers VALUES (?, ?)", answered.items())

    def proposed(self) -> dict[bytes, Proposed]:
        query = "SELECT key, basis, grader, machine, kept FROM proposed JOIN stamps ON stamp = id"
        return {
            key: Proposed(basis, Stamp(grader, machine), self._decoded(data))
            for key, basis, grader, machine, data in self._database.rows(query)
        }

    def propose(self, proposed: Mapping[bytes, Proposed]) -> None:
        """In place of whatever was proposed before."""
        with self._database.writing() as database:
            database.execute("DELETE FROM proposed")
            for key, (basis, stamp, kept) in proposed.items():
                row = key, basis, _stamp_id(database, stamp), self._encoded(kept)
                database.execute("INSERT INTO proposed VALUES (?, ?, ?, ?)", row)

    def adopt_proposed(self) -> None:
        with self._database.writing() as database:
            database.execute("DELETE FROM outcomes WHERE key IN (SELECT key FROM proposed)")
            database.execute(
                "INSERT INTO outcomes (key, stamp, kept) SELECT key, stamp, kept FROM proposed"
            )
            database.execute("DELETE FROM proposed")

    def close(self) -> None:
        self._writer.shutdown()

    def _answers(self) -> dict[bytes, bytes]:
        return dict(self._database.rows("SELECT question, answered FROM answers"))

    def _write(self) -> None:
        """All that came during the last write shares this one's wait for the disk."""
        if not (batch := [self._additions.get() for _ in range(self._additions.qsize())]):
            return
        try:
            with self._database.writing() as database:
                added = [self._insert(database, each) for each in batch]
        except Exception as error:
            for each in batch:
                each.done.set_exception(error)
        else:
            for each, was_added in zip(batch, added, strict=True):
                each.done.set_result(was_added)

    def _insert(self, database: Connection, new: _Addition) -> bool:
        query = "SELECT coalesce(max(id), 0) FROM outcomes WHERE key = ?"
        if database.execute(query, [new.key]).fetchone() != (new.version,):
            return False
        row = new.key, _stamp_id(database, new.stamp), self._encoded(new.kept)
        database.execute("INSERT INTO outcomes (key, stamp, kept) VALUES (?, ?, ?)", row)
        return True

    def _encoded(self, kept: Kept) -> bytes:
        # The checksum matters as much as the size: SQLite would not notice a flipped bit.
        return zlib.compress(self._encoder.encode(kept), level=1)

    def _decoded(self, data: bytes) -> Kept:
        try:
            return self._decoder.decode(zlib.decompress(data))
        except (zlib.error, msgspec.DecodeError, TypeError) as error:
            raise self._database.damaged("some outcomes cannot be read") from error


def _stamp_id(database: Connection, stamp: Stamp) -> int:
    database.execute("INSERT OR IGNORE INTO stamps (grader, machine) VALUES (?, ?)", stamp)
    query = "SELECT id FROM stamps WHERE grader = ? AND machine = ?"
    found: int = database.execute(query, stamp).fetchone()[0]
    return found
