"""What the cache remembers, and what it must not."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from grader.core.cache.blobs import BlobStore
from grader.core.cache.bound import size_bound
from grader.core.cache.database import Database, Row
from grader.core.cache.pruning import prune
from grader.core.running.building import Build
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.keys import job_key, joined_key, program_key
from grader.model import Case, Outcome, Program, Verdict

_AS_SAMPLE = b"sample"
_UNREADABLE = (msgspec.DecodeError, TypeError, OSError)
_SLACK = 1 / 16  # the share of the bound that a run may add before it prunes again


class Cache:
    """The outcomes and builds of one contest.

    `grader` names the code that judges, and each `stamp` the machine and the runtime.
    A record that cannot be read back counts as absent, so its work is simply done again.
    """

    def __init__(self, root: Path, grader: str, notify: Callable[[str], None]) -> None:
        self._grader, self._bound = grader, size_bound()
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
        key = joined_key(self._grader, stamp, job_key(job))
        query = "SELECT test, outcome FROM outcomes WHERE job = ?"
        records = {row[0]: row[1] for row in self._database.read(query, key)}
        if records:
            self._mark_used(key)
        return [self._recalled(job, case, records) for case in job.cases]

    def _recalled(self, job: Job, case: Case, records: Mapping[bytes, bytes]) -> Outcome | None:
        for key in (case.digest, case.digest + _AS_SAMPLE):
            if record := records.get(key):
                with suppress(*_UNREADABLE):
                    outcome = self._outcome.decode(record)
                    if key == _case_key(job, case, outcome) and _lasts(job, case, outcome):
                        return outcome
        return None

    def keep_outcomes(self, job: Job, stamp: str, outcomes: Iterable[Outcome]) -> None:
        if job.rules.plugin and not job.rules.plugin.is_unchanged():
            return  # the judge may have read something other than what the key says
        key, lasting = joined_key(self._grader, stamp, job_key(job)), {}
        for case, outcome in zip(job.cases, outcomes, strict=True):
            if _lasts(job, case, outcome):
                lasting[key, _case_key(job, case, outcome)] = replace(outcome, evidence=None)
        self._keep(key, "INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)", lasting.items())

    def build(self, program: Program, stamp: str) -> Build | None:
        key = joined_key(self._grader, stamp, program_key(program))
        for (record,) in self._database.read("SELECT build FROM builds WHERE program = ?", key):
            self._mark_used(key)
            with suppress(*_UNREADABLE):
                return self._build.decode(record)
        return None

    def keep_build(self, program: Program, stamp: str, build: Build) -> None:
        key = joined_key(self._grader, stamp, program_key(program))
        self._keep(key, "INSERT OR REPLACE INTO builds VALUES (?, ?)", [((key,), build)])

    def close(self) -> None:
        self._database.write(self._prune)
        self._database.close()

    def _keep(
        self, key: bytes, statement: str, values: Iterable[tuple[Row, Outcome | Build]]
    ) -> None:
        """Insert a row for each value, which comes with the columns that go before its record."""

        def insert(database: Connection) -> None:
            rows = []
            for columns, value in values:
                # A compiler may quote bytes that JSON cannot hold.
                with suppress(OSError, UnicodeError):
                    rows.append((*columns, self._encoder.encode(value)))
            database.executemany(statement, rows)
            self._written += sum(len(column) for row in rows for column in row)
            if rows:
                self._mark_used(key)
            self._save_uses(database)

        self._database.write(insert)
        if self._written + self._blobs.written >= self._next_pruning:
            self._database.write(self._prune)

    def _mark_used(self, key: bytes) -> None:
        self._uses[key] = time.time_ns()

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


def _case_key(job: Job, case: Case, outcome: Outcome) -> bytes:
    """A crash on the sample may be a compile error, which on another case it is not."""
    is_crash = outcome.verdict in (Verdict.COMPILE_ERROR, Verdict.RUNTIME_ERROR)
    return case.digest + _AS_SAMPLE if is_crash and job.is_sample(case) else case.digest


def _lasts(job: Job, case: Case, outcome: Outcome) -> bool:
    """Whether an outcome is the program's own doing on that case, and would come again."""
    if outcome.verdict is Verdict.COMPILE_ERROR and job.sample and not job.is_sample(case):
        return False
    if job.should_pass:
        return outcome.verdict is Verdict.ACCEPTED
    return outcome.verdict.conclusive
