"""Where jobs run. This is the local pool; `cluster` has the other."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol

from grader.execution.host import Host
from grader.model import Outcome
from grader.scheduling.jobs import Job, run_job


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

    def __init__(self, host: Host, executor: ThreadPoolExecutor, width: int) -> None:
        self._host, self._executor = host, executor
        self.sandbox, self.width = host.sandbox.name, width

    def stamp(self, language: str) -> str:
        return self._host.stamp(language)

    def submit(self, job: Job) -> Future[tuple[list[Outcome], int]]:
        return self._executor.submit(run_job, self._host, job)

    def check(self) -> None:
        pass


@contextmanager
def local_pool(host: Host, width: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(width)
    try:
        yield LocalPool(host, executor, width)
    finally:
        host.stop.set()  # after Ctrl-C, each thread notices and clears up its box
        executor.shutdown(cancel_futures=True)
