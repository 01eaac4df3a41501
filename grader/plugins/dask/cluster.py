"""Sees each task through, while workers and the scheduler come and go. It needs Dask installed."""

import asyncio
import logging
import time
import uuid
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from threading import Thread

from grader.errors import GradeError
from grader.executors import Abilities, Executor, Order, Task
from grader.plugins.dask.connection import POLL_SECONDS, Connection, in_brief

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 30  # how long work may wait with no worker that could do it
_CLOSE_SECONDS = 5
_TRIES = 5  # so that a task that kills its workers ends
_AHEAD = 2  # more jobs than threads, to hide the round trips

_Need = frozenset[tuple[str, str]]  # some languages, each with its stamp
_ANY_WORKER: _Need = frozenset()


@contextmanager
def connected(address: str, order: Order) -> Iterator[Executor]:
    for logger in ("distributed", "distributed.client"):  # each has a level of its own
        logging.getLogger(logger).setLevel(logging.CRITICAL)  # its errors are raised as well
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="distributed")
        cluster = Cluster(address, order)
        try:
            cluster.opened.result()
            yield cluster
        finally:
            cluster.close()


class Cluster:
    """Each unfinished task is a coroutine on its own thread's loop, and outlasts a connection."""

    def __init__(self, address: str, order: Order) -> None:
        self.workers: Sequence[Abilities] = []
        self.width = 0
        self.opened: Future[None] = Future()
        self._address, self._order, self._grading = address, order, f"grade-{uuid.uuid4().hex}"
        self._connection = Connection(address, order, self._grading)
        self._trouble = ""  # why there is no scheduler
        self._outages: dict[_Need, float] = {}  # since when a task has waited for each
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = Thread(target=self._run_loop, daemon=True)
        self._thread.start()

    def submit(self, task: Task) -> Future[bytes]:
        return asyncio.run_coroutine_threadsafe(self._finish(task), self._loop)

    def close(self) -> None:
        """Cancel whatever is unfinished."""
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(_CLOSE_SECONDS)

    def _run_loop(self) -> None:
        # Dask leaves tasks of its own to fail unheard. What matters is told through the futures.
        self._loop.set_exception_handler(lambda *_: None)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._until_closed())

    async def _until_closed(self) -> None:
        keeping = asyncio.create_task(self._keep_connected())
        await self._closing.wait()
        keeping.cancel()
        await self._connection.close()

    async def _keep_connected(self) -> None:
        try:
            await self._open()
        except Exception as error:
            self.opened.set_exception(error)
            return
        self.opened.set_result(None)
        while not self._closing.is_set():  # a client that is closing swallows a cancellation
            await asyncio.sleep(POLL_SECONDS)
            try:
                if self._trouble:
                    await self._reopen()
                await self._connection.survey()
                self._trouble = ""
            except GradeError as error:
                self._trouble = str(error)
                await self._connection.close()
            self._take_stock()

    async def _open(self) -> None:
        """At the start, somebody is there to mend a cluster, so any fault in it is an error."""
        connection = self._connection
        await connection.open(_CONNECT_SECONDS)
        await connection.enlist()
        deadline = time.monotonic() + _WORKER_SECONDS
        while True:
            await connection.survey()
            if connection.refusals:
                raise GradeError(connection.refusals[0])
            is_late = time.monotonic() > deadline
            if connection.workers and (connection.knows_every_worker or is_late):
                return self._take_stock()
            if is_late:
                raise GradeError(f"the scheduler at {self._address} has no worker")
            await asyncio.sleep(POLL_SECONDS)

    async def _reopen(self) -> None:
        self._connection = Connection(self._address, self._order, self._grading)
        await self._connection.open(_CONNECT_SECONDS)
        with suppress(GradeError):  # one worker's fault must not keep the others idle
            await self._connection.enlist()

    def _take_stock(self) -> None:
        workers = self._connection.workers
        self.workers = list(workers.values())
        self.width = _AHEAD * sum(each.threads for each in workers)
        self._outages = {
            need: since
            for need, since in self._outages.items()
            if not any(each.has(dict(need)) for each in self.workers)
        }

    async def _finish(self, task: Task) -> bytes:
        for _ in range(_TRIES):
            await self._wait_for_worker(task)
            try:
                return await self._connection.run(task)
            except Exception as error:
                cause = in_brief(error)
            await asyncio.sleep(2 * POLL_SECONDS)  # until a survey has shown what was lost
        raise GradeError(f"the cluster could not finish a job in {_TRIES} tries: {cause}")

    async def _wait_for_worker(self, task: Task) -> None:
        need = frozenset(task.stamps.items())
        while not self._connection.can_do(task):
            now = time.monotonic()
            self._outages.setdefault(need, now)
            if not self._connection.workers:
                self._outages.setdefault(_ANY_WORKER, now)
            since = min(since for lacking, since in self._outages.items() if lacking <= need)
            if now > since + _WORKER_SECONDS:
                raise GradeError(self._trouble or self._why_no_worker(task))
            await asyncio.sleep(POLL_SECONDS)

    def _why_no_worker(self, task: Task) -> str:
        unlike = [
            f"the worker {member.address} is left out for being unlike: the job needs {language} "
            f"as ({stamp}), and it has ({abilities.stamps.get(language) or 'none'})"
            for member, abilities in self._connection.workers.items()
            for language, stamp in task.stamps.items()
            if not abilities.has({language: stamp})
        ]
        gone = "every worker that could do a job has gone; start one, and run again to carry on"
        return "; ".join([gone, *unlike[:1], *self._connection.refusals[:1]])
