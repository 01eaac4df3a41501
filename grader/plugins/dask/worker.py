"""What runs on Dask's workers, and on its scheduler."""

from typing import Any

from distributed import WorkerPlugin, get_worker
from msgspec.structs import replace

from grader.errors import GradeError
from grader.executors import Abilities, Order, RemoteWorker, Task

_PLENTY = 1 << 20  # of a resource that any number of jobs may use at once


def resource_for(sandbox: str, language: str) -> str:
    """The Dask resource of workers that can run a language under a choice of `--sandbox`.

    A job asks for it, so not even work stealing can move the job to a worker that cannot.
    """
    return f"grade-{sandbox}-{language}"


class Grading(WorkerPlugin):
    """Holds one grading's `RemoteWorker` on each Dask worker, including those that join later."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._worker: RemoteWorker | None = None
        self._trouble = ""

    async def setup(self, worker: Any) -> None:
        try:
            self._worker = RemoteWorker(self._order)
        except GradeError as error:
            self._trouble = f"the worker {worker.address} cannot grade: {error}"
            return
        resources = {
            resource_for(self._order.sandbox, language): _PLENTY if stamp else 0
            for language, stamp in self._worker.abilities.stamps.items()
        }
        await worker.set_resources(**resources)

    def teardown(self, worker: Any) -> None:
        if self._worker:
            self._worker.close()

    @property
    def worker(self) -> RemoteWorker:
        if self._worker is None:
            raise GradeError(self._trouble)
        return self._worker


def abilities(grading: str, dask_worker: Any) -> Abilities:
    found: Grading = dask_worker.plugins[grading]
    return found.worker.abilities


def offered_resources(dask_scheduler: Any) -> list[str | None]:
    """Run on the scheduler: its workers' resources, and None if it has any worker at all."""
    offered: list[str | None] = []
    for worker in dask_scheduler.workers.values():
        offered += [None, *(name for name, amount in worker.resources.items() if amount)]
    return offered


def held(part: bytes) -> bytes:
    """As a task, this has the cluster keep a shared part and hand it to each worker once."""
    return part


def do(grading: str, task: Task, shared: dict[str, bytes]) -> bytes:
    found = get_worker().plugins[grading]
    assert isinstance(found, Grading)
    return found.worker.do(replace(task, shared=shared))
