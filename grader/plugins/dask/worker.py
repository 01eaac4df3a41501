"""What runs on Dask's workers, and on its scheduler."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from distributed import WorkerPlugin, get_worker
from msgspec import Struct
from msgspec.structs import replace

from grader.errors import GradeError, Stopped
from grader.executors import Abilities, Order, RemoteWorker, Task

_PLENTY = 1 << 20  # of a resource that any number of jobs may use at once


def resources_for(order: Order, stamps: Mapping[str, str]) -> list[str]:
    """The Dask resources of the workers that can take an order, and have these stamps.

    A job asks for them, so not even work stealing can move it to another kind of worker. They
    outlast a grading, so each names all that it stands for.
    """
    facts = (repr((order.grader, order.sandbox, each)) for each in [None, *stamps.items()])
    return [f"grade-{hashlib.sha256(each.encode()).hexdigest()[:16]}" for each in facts]


class Grading(WorkerPlugin):
    """Holds one grading's `RemoteWorker` on each Dask worker, including those that join later."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._worker: RemoteWorker | None = None
        self.answer: Abilities | str | None = None  # or why it cannot grade; None until it is ready

    async def setup(self, worker: Any) -> None:
        try:
            self._worker = RemoteWorker(self._order)
        except GradeError as error:
            self.answer = f"the worker {worker.address} cannot grade: {error}"
            return
        abilities = self._worker.abilities
        resources = resources_for(self._order, abilities.stamps)
        await worker.set_resources(**dict.fromkeys(resources, _PLENTY))
        self.answer = abilities

    def teardown(self, worker: Any) -> None:
        closing, self._worker = self._worker, None
        if closing:
            closing.close()

    def do(self, task: Task) -> bytes:
        if worker := self._worker:
            with suppress(Stopped):
                done = worker.do(task)
                if self._worker:  # or else its verdicts may come of the closing
                    return done
        raise GradeError("its worker has stopped grading")


def answer(grading: str, dask_worker: Any) -> Abilities | str | None:
    found: Grading | None = dask_worker.plugins.get(grading)
    return found.answer if found else None


def do(grading: str, task: Task, shared: dict[str, bytes]) -> bytes:
    found = get_worker().plugins[grading]
    assert isinstance(found, Grading)
    return found.do(replace(task, shared=shared))


class Member(Struct, frozen=True):
    """A worker, as the scheduler knows it."""

    address: str
    identity: str  # since a worker that is started again may have the same address
    threads: int


def census(grading: str, dask_scheduler: Any) -> tuple[list[Member], list[str]]:
    """Run on the scheduler: its workers, and the keys of the tasks that it has stranded.

    Dask looks at a task that has no worker only as one joins, which is before it has resources.
    """
    if grading not in dask_scheduler.worker_plugins:  # a client reconnects without a word
        raise ConnectionError("it has been restarted")
    workers, waiting = dask_scheduler.workers.values(), dask_scheduler.unrunnable
    members = [Member(each.address, each.server_id, each.nthreads) for each in workers]
    return members, [each.key for each in waiting if dask_scheduler.valid_workers(each)]
