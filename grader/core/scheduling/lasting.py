"""The names under which the cache and the record keep a program's outcomes."""

from collections.abc import Callable

from grader.core.scheduling.jobs import Job
from grader.model import Case, Outcome, Verdict

_AS_SAMPLE = b"sample"
_CRASHES = frozenset([Verdict.COMPILE_ERROR, Verdict.RUNTIME_ERROR])


def kept_as(job: Job, case: Case, outcome: Outcome, digest: bytes) -> bytes | None:
    """The name for an outcome on the case with this digest, if it is to have one.

    Only the sample can show a compile error. So what a crash means there is kept apart, and a
    compile error on another case is mere hearsay.
    """
    if outcome.verdict not in _CRASHES:
        return digest
    if job.is_sample(case):
        return digest + _AS_SAMPLE
    return None if job.sample and outcome.verdict is Verdict.COMPILE_ERROR else digest


def recalled(
    job: Job, case: Case, digest: bytes, kept: Callable[[bytes], Outcome | None]
) -> Outcome | None:
    """The outcome that was kept for a case, if it holds for that case in this job."""
    for name in (digest, digest + _AS_SAMPLE):
        if (outcome := kept(name)) and kept_as(job, case, outcome, digest) == name:
            return outcome
    return None
