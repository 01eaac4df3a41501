"""Where builds and jobs run. This is the local pool; `remote` has the other."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import Protocol

from grader.core.running.building import Build
from grader.core.scheduling.jobs import Job, JobDone
from grader.core.scheduling.worker import Worker
from grader.model import Program


class Pool(Protocol):
    """Takes builds and jobs. A future fails with GradeError if its work can never be finished."""

    sandbox: str
    width: int  # how many builds and jobs it can have in hand at once

    def stamp(self, language: str) -> str:
        """Identifies the machine, the sandbox and the runtime that would run this language."""

    def build(self, program: Program) -> Future[Build]: ...

    def run(self, job: Job) -> Future[JobDone]: ...


class LocalPool:
    """A pool of threads, which are enough, since they only wait for the entries' processes."""

    def __init__(self, worker: Worker, executor: ThreadPoolExecutor, width: int) -> None:
        self._worker, self._executor = worker, executor
        self.sandbox, self.width = worker.host.sandbox.name, width

    def stamp(self, language: str) -> str:
        return self._worker.host.stamp(language)

    def build(self, program: Program) -> Future[Build]:
        return self._executor.submit(copy_context().run, self._worker.build, program)

    def run(self, job: Job) -> Future[JobDone]:
        return self._executor.submit(copy_context().run, self._worker.run, job)


@contextmanager
def local_pool(worker: Worker, width: int, threads: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(threads)
    try:
        yield LocalPool(worker, executor, width)
    finally:
        worker.stop()  # while the threads live: a box may die with the thread that opened it
        executor.shutdown(cancel_futures=True)
        worker.close()
