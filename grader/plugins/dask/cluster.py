"""Carries tasks to Dask's workers. This module needs the extra `cluster`."""

import logging
import time
import uuid
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import Event, Thread
from typing import Any

from distributed import Client
from msgspec.structs import replace

from grader.errors import GradeError
from grader.executors import Abilities, Executor, Order, Task
from grader.plugins.dask import worker as dask_worker
from grader.plugins.dask.worker import Grading, resource_for

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 30  # how long work may wait with no worker that could do it
_AHEAD = 2  # more jobs than threads, to hide the round trips


@contextmanager
def connected(address: str, order: Order) -> Iterator[Executor]:
    grading = f"grade-{uuid.uuid4().hex}"
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its errors are raised as well
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="distributed")
        with _told_as(f"cannot reach a Dask scheduler at {address}"):
            connect: Any = Client
            client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            stack.callback(client.close)
        with _told_as(f"the scheduler at {address} has no worker"):
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        with _told_as("the scheduler or a worker has another grader version, or none"):
            stack.callback(_withdraw, client, grading)
            client.register_plugin(Grading(order), name=grading)
            cluster = Cluster(client, grading, order.sandbox)
        closing = Event()
        stack.callback(closing.set)
        Thread(target=cluster.watch, args=[closing], daemon=True).start()
        yield cluster


class Cluster:
    def __init__(self, client: Any, grading: str, choice: str) -> None:
        self._client, self._grading, self._choice = client, grading, choice
        self.workers: Sequence[Abilities] = [*client.run(dask_worker.abilities, grading).values()]
        self.width = _AHEAD * sum(client.nthreads().values())
        self._held: dict[str, Any] = {}  # the shared parts, as the cluster has them
        self._waiting: dict[Future[bytes], set[str | None]] = {}  # with the resources it needs

    def submit(self, task: Task) -> Future[bytes]:
        needs = {resource_for(self._choice, each): 1 for each in task.languages}
        submit = partial(self._client.submit, pure=False)
        with _told_as("the cluster could not take a job"):
            for name in task.shared.keys() - self._held.keys():
                self._held[name] = submit(dask_worker.held, task.shared[name])
            own, shared = replace(task, shared={}), {name: self._held[name] for name in task.shared}
            remote = submit(dask_worker.do, self._grading, own, shared, resources=needs or None)
        future: Future[bytes] = Future()
        self._waiting[future] = {None, *needs}
        future.add_done_callback(self._waiting.pop)

        def finish(remote: Any) -> None:
            try:
                with _told_as("the cluster could not finish a job"):
                    future.set_result(remote.result())
            except GradeError as error:
                _fail(future, error)

        remote.add_done_callback(finish)
        return future

    def watch(self, closing: Event) -> None:
        """Until it closes, fail the work that the cluster can no longer do."""
        unserved: dict[str | None, float] = {}  # since when, by resource
        while not closing.wait(1):
            try:
                offered = self._offered()
            except GradeError as error:
                for future in list(self._waiting):
                    _fail(future, error)
                continue
            waiting, now = dict(self._waiting), time.monotonic()
            needed = {each for resources in waiting.values() for each in resources}
            unserved = {each: unserved.get(each, now) for each in needed - offered}
            for future, resources in waiting.items():
                if any(now > unserved.get(each, now) + _WORKER_SECONDS for each in resources):
                    gone = "every worker that could do a job has gone"
                    _fail(future, GradeError(f"{gone}; start one, and run again to carry on"))

    def _offered(self) -> set[str | None]:
        with _told_as("the scheduler has gone"):
            if self._client.status != "running":
                raise ConnectionError(f"the connection is {self._client.status}")
            return set(self._client.run_on_scheduler(dask_worker.offered_resources))


def _fail(future: Future[Any], error: GradeError) -> None:
    with suppress(InvalidStateError):
        future.set_exception(error)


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
