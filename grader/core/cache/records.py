"""What the cache remembers, and what it must not."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from grader.core.cache.blobs import BlobStore
from grader.core.cache.bound import size_bound
from grader.core.cache.database import Database
from grader.core.cache.pruning import prune
from grader.core.running.building import Build
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.keys import job_key, joined_key, program_key
from grader.core.scheduling.lasting import kept_as, recalled
from grader.model import Outcome, Program, Verdict

_BUILD = b"build"
_UNREADABLE = (msgspec.DecodeError, TypeError, OSError)
_SLACK = 1 / 16  # the share of the bound that a run may add before it prunes again


class Cache:
    """The outcomes and builds of one contest.

    `grader` names the code that judges, and each `stamp` the machine and the runtime.
    A record that cannot be read back counts as absent, so its work is simply done again.
    For a `rejudge` it starts empty, and what it keeps is set aside until that is adopted.
    """

    def __init__(
        self, root: Path, grader: str, notify: Callable[[str], None], rejudge: str = ""
    ) -> None:
        self._grader, self._prefix, self._bound = grader, rejudge.encode(), size_bound()
        self._database = Database(root / ".grade" / "cache.sqlite", notify)
        self._blobs = blobs = BlobStore(root / ".grade" / "blobs")
        self._encoder = msgspec.json.Encoder(enc_hook=blobs.put)
        self._outcome = msgspec.json.Decoder(Outcome, dec_hook=blobs.get)
        self._build = msgspec.json.Decoder(Build, dec_hook=blobs.get)
        self._uses: dict[bytes, int] = {}  # they wait for the next write, so reading makes none
        self._written = 0  # bytes of records
        self._next_pruning = 0.0  # the first write prunes, as the last run may have been killed

    def outcomes(self, job: Job, stamp: str) -> list[Outcome | None]:
        """What is known for each of the job's cases."""
        records = self._read(self._key(stamp, job_key(job)))
        kept = partial(self._decoded, job, records)
        return [recalled(job, case, case.digest, kept) for case in job.cases]

    def keep_outcomes(self, job: Job, stamp: str, outcomes: Iterable[Outcome]) -> None:
        if job.rules.plugin and not job.rules.plugin.is_unchanged():
            return  # the judge may have read something other than what the key says
        lasting = {
            part: replace(outcome, evidence=None)
            for case, outcome in zip(job.cases, outcomes, strict=True)
            if _lasts(job, outcome) and (part := kept_as(job, case, outcome, case.digest))
        }
        self._write(self._key(stamp, job_key(job)), lasting)

    def build(self, program: Program, stamp: str) -> Build | None:
        if record := self._read(self._key(stamp, program_key(program))).get(_BUILD):
            with suppress(*_UNREADABLE):
                return self._build.decode(record)
        return None

    def keep_build(self, program: Program, stamp: str, build: Build) -> None:
        self._write(self._key(stamp, program_key(program)), {_BUILD: build})

    def adopt(self) -> None:
        """Put what its rejudge has set aside in the place of what was known before."""

        def rename(database: Connection) -> None:
            for table in ("records", "uses"):
                database.execute(
                    f"UPDATE OR REPLACE {table} SET key = substr(key, length(:prefix) + 1)"
                    " WHERE substr(key, 1, length(:prefix)) = :prefix",
                    {"prefix": self._prefix},
                )

        self._database.write(rename)

    def close(self) -> None:
        self._database.write(self._prune)
        self._database.close()

    def _key(self, stamp: str, work: bytes) -> bytes:
        return self._prefix + joined_key(self._grader, stamp, work)

    def _decoded(self, job: Job, records: Mapping[bytes, bytes], part: bytes) -> Outcome | None:
        if record := records.get(part):
            with suppress(*_UNREADABLE):
                if _lasts(job, outcome := self._outcome.decode(record)):
                    return outcome
        return None

    def _read(self, key: bytes) -> dict[bytes, bytes]:
        if records := self._database.read(key):
            self._uses[key] = time.time_ns()
        return records

    def _write(self, key: bytes, values: Mapping[bytes, Outcome | Build]) -> None:
        def insert(database: Connection) -> None:
            rows = []
            for part, value in values.items():
                # A compiler may quote bytes that JSON cannot hold.
                with suppress(OSError, UnicodeError):
                    rows.append((key, part, self._encoder.encode(value)))
            database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", rows)
            self._written += sum(len(column) for row in rows for column in row)
            if rows:
                self._uses[key] = time.time_ns()
            self._save_uses(database)

        self._database.write(insert)
        if self._written + self._blobs.written >= self._next_pruning:
            self._database.write(self._prune)

    def _save_uses(self, database: Connection) -> None:
        database.executemany(
            "INSERT INTO uses VALUES (?, ?)"
            " ON CONFLICT (key) DO UPDATE SET used = max(used, excluded.used)",
            self._uses.items(),
        )
        self._uses.clear()

    def _prune(self, database: Connection) -> None:
        self._save_uses(database)
        prune(database, self._blobs, self._database.damaged_files(), self._bound)
        self._next_pruning = self._written + self._blobs.written + self._bound * _SLACK


def _lasts(job: Job, outcome: Outcome) -> bool:
    """Whether it is the program's own doing, and would come again."""
    return outcome.verdict is Verdict.ACCEPTED if job.should_pass else outcome.verdict.conclusive
