"""What the cache remembers, and what it must not."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.execution.building import Build
from grader.model import Outcome, Program, Verdict
from grader.scheduling.cache.blobs import BlobStore
from grader.scheduling.cache.database import Database
from grader.scheduling.jobs import Job
from grader.scheduling.keys import job_key, joined_key, program_key

_UNREADABLE = (msgspec.DecodeError, TypeError, OSError)


class Cache:
    """`grader` names the code that judges, and each `stamp` the machine and the runtime.

    A record that cannot be read back counts as absent, so its work is simply done again.
    """

    def __init__(self, root: Path, grader: str, notify: Callable[[str], None]) -> None:
        self._grader = grader
        self._database = Database(root / ".grade" / "cache.sqlite", notify)
        blobs = BlobStore(root / ".grade" / "blobs")
        self._encoder = msgspec.json.Encoder(enc_hook=blobs.put)
        self._outcome = msgspec.json.Decoder(Outcome, dec_hook=blobs.get)
        self._build = msgspec.json.Decoder(Build, dec_hook=blobs.get)

    def outcomes(self, job: Job, stamp: str) -> list[Outcome | None]:
        """What is known for each of the job's cases."""
        key = joined_key(self._grader, stamp, job_key(job))
        query = "SELECT test, outcome FROM outcomes WHERE job = ?"
        records = {row[0]: row[1] for row in self._database.read(query, key)}
        known: list[Outcome | None] = [None] * len(job.cases)
        for place, case in enumerate(job.cases):
            if record := records.get(case.digest):
                with suppress(*_UNREADABLE):
                    outcome = self._outcome.decode(record)
                    known[place] = outcome if _lasts(job, outcome) else None
        return known

    def keep_outcomes(self, job: Job, stamp: str, outcomes: Iterable[Outcome]) -> None:
        if job.rules.plugin and not job.rules.plugin.is_unchanged():
            return  # the judge may have read something other than what the key says
        key, rows = joined_key(self._grader, stamp, job_key(job)), []
        for case, outcome in zip(job.cases, outcomes, strict=True):
            if _lasts(job, outcome):
                with suppress(OSError):
                    record = self._encoder.encode(replace(outcome, evidence=None))
                    rows.append((key, case.digest, record))
        self._database.write("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)", rows)

    def build(self, program: Program, stamp: str) -> Build | None:
        key = joined_key(self._grader, stamp, program_key(program))
        for (record,) in self._database.read("SELECT build FROM builds WHERE program = ?", key):
            with suppress(*_UNREADABLE):
                return self._build.decode(record)
        return None

    def keep_build(self, program: Program, stamp: str, build: Build) -> None:
        key = joined_key(self._grader, stamp, program_key(program))
        with suppress(OSError, UnicodeError):  # a compiler may quote bytes that JSON cannot hold
            row = key, self._encoder.encode(build)
            self._database.write("INSERT OR REPLACE INTO builds VALUES (?, ?)", [row])

    def close(self) -> None:
        self._database.close()


def _lasts(job: Job, outcome: Outcome) -> bool:
    """Whether an outcome is the program's own doing, and would come again."""
    if job.should_pass:
        return outcome.verdict is Verdict.ACCEPTED
    return not outcome.verdict.undecided and outcome.verdict is not Verdict.NOT_RUN
