"""Where jobs run. This is the local pool; `cluster` has the other."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol

from grader.judging.bench import Bench
from grader.judging.jobs import Job, run_job
from grader.model import Outcome


class Pool(Protocol):
    sandbox: str
    width: int

    def stamp(self, language: str) -> str:
        """Identifies the runtime that would run this language."""

    def submit(self, job: Job) -> Future[tuple[list[Outcome], int]]: ...

    def check(self) -> None:
        """Called while waiting. Raises GradeError if the jobs can never finish."""


class LocalPool:
    """Threads are enough: they only wait for the entries' processes."""

    def __init__(self, bench: Bench, executor: ThreadPoolExecutor, width: int) -> None:
        self._bench, self._executor = bench, executor
        self.sandbox, self.width = bench.sandbox.name, width

    def stamp(self, language: str) -> str:
        return self._bench.stamp(language)

    def submit(self, job: Job) -> Future[tuple[list[Outcome], int]]:
        return self._executor.submit(run_job, self._bench, job)

    def check(self) -> None:
        pass


@contextmanager
def local_pool(bench: Bench, width: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(width)
    try:
        yield LocalPool(bench, executor, width)
    finally:
        bench.stop.set()  # after Ctrl-C, each thread notices and clears up its box
        executor.shutdown(cancel_futures=True)
