"""A pool of Dask workers."""

import logging
import time
import uuid
import warnings
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from msgspec.structs import replace

from grader.errors import GradeError
from grader.execution.host import secrets
from grader.model import Contest, Outcome
from grader.plugins import Plugins
from grader.scheduling.fingerprint import fingerprint
from grader.scheduling.jobs import Job
from grader.scheduling.pools import Pool

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 30  # how long a cluster may be without any worker
_AHEAD = 2  # more jobs than threads, to hide the round trips


@contextmanager
def cluster_pool(
    address: str, contest: Contest, plugins: Plugins, sandbox: str, cold: bool
) -> Iterator[Pool]:
    try:
        from distributed import Client

        from grader.scheduling.dask_worker import Grading, Order
    except ImportError as error:
        raise GradeError(
            "--scheduler needs Dask; install this package's extra `cluster`"
        ) from error

    code = {name: event.rules.code for name, event in contest.events.items()}
    order = Order(fingerprint(plugins), code, sandbox, secrets(contest), cold)
    grading = f"grade-{uuid.uuid4().hex}"
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its errors are raised as well
    with ExitStack() as stack:
        with _told_as(f"cannot reach a Dask scheduler at {address}"), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            connect: Any = Client
            client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            stack.callback(client.close)
        with _told_as(f"the scheduler at {address} has no worker"):
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        with _told_as("the scheduler or a worker has another grader version, or none"):
            stack.callback(_withdraw, client, grading)
            client.register_plugin(Grading(order), name=grading)
            pool = ClusterPool(client, grading)
        yield pool


class ClusterPool:
    def __init__(self, client: Any, grading: str) -> None:
        from grader.scheduling.dask_worker import describe_host, run_on_worker

        self._client, self._grading, self._run = client, grading, run_on_worker
        self._hosts = client.run(describe_host, grading)
        self.sandbox = "+".join(sorted({sandbox for sandbox, _ in self._hosts.values()}))
        self.width = _AHEAD * sum(client.nthreads().values())
        self._checked = self._last_manned = time.monotonic()

    def stamp(self, language: str) -> str:
        return " ".join(sorted({stamps[language] for _, stamps in self._hosts.values()}))

    def submit(self, job: Job) -> Future[tuple[list[Outcome], int]]:
        # The workers have the plugin's files already.
        job = replace(job, rules=replace(job.rules, code={}))
        able = [w for w, (_, stamps) in self._hosts.items() if stamps[job.program.language]]
        picky = 0 < len(able) < len(self._hosts)
        task = self._client.submit(
            self._run, self._grading, job, pure=False, workers=able if picky else None,
            allow_other_workers=picky,
        )  # fmt: skip
        future: Future[tuple[list[Outcome], int]] = Future()

        def finish(task: Any) -> None:
            try:
                with _told_as("the cluster could not finish a job"):
                    future.set_result(task.result())
            except GradeError as error:
                future.set_exception(error)

        task.add_done_callback(finish)
        return future

    def check(self) -> None:
        if (now := time.monotonic()) < self._checked + 1:
            return
        self._checked = now
        with _told_as("the scheduler has gone"):
            if self._client.status != "running":
                raise ConnectionError(f"the connection is {self._client.status}")
            if self._client.nthreads():
                self._last_manned = now
        if now > self._last_manned + _WORKER_SECONDS:
            raise GradeError("every worker has gone; start one, and run again to carry on")


@contextmanager
def _told_as(trouble: str) -> Iterator[None]:
    try:
        yield
    except GradeError:
        raise
    except Exception as error:
        raise GradeError(f"{trouble}: {' '.join(str(error).split())[:200]}") from error


def _withdraw(client: Any, grading: str) -> None:
    with suppress(Exception):  # the cluster may be gone, and that has been told already
        client.unregister_worker_plugin(grading)
