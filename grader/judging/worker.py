"""A Dask worker's side of a grading. It has none of the grader's files, only what it is sent."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from distributed import WorkerPlugin, get_worker
from msgspec import Struct

from grader.errors import GradeError
from grader.judging.bench import Bench
from grader.judging.fingerprint import fingerprint
from grader.judging.jobs import Job, run_job
from grader.model import Outcome
from grader.plugins import EventPlugin, Plugins
from grader.sandbox.choice import choose_sandbox


class Order(Struct, frozen=True):
    """What one grading needs of every worker. `code` has each event's plugin files."""

    grader: str
    code: Mapping[str, Mapping[str, bytes]]
    sandbox: str
    hidden: Sequence[str]
    cold: bool


class Workshop(WorkerPlugin):
    """Holds a grading's bench on each worker, including those that join later."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self.bench: Bench | None = None
        self.trouble = ""

    def setup(self, worker: Any) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="grade-")
        try:
            self.bench = self._equip(Path(self._folder.name))
        except GradeError as error:
            self.trouble = f"the worker {worker.address} cannot grade: {error}"

    def teardown(self, worker: Any) -> None:
        if self.bench:
            self.bench.stop.set()
        self._folder.cleanup()

    def _equip(self, folder: Path) -> Bench:
        order, plugins = self._order, Plugins()
        if (own := fingerprint(plugins)) != order.grader:
            raise GradeError(f"its grader version is {own}, and this one's is {order.grader}")
        events = {
            event: EventPlugin.from_files(files, folder / str(number))
            for number, (event, files) in enumerate(order.code.items())
        }
        sandbox = choose_sandbox(order.sandbox, (*order.hidden, str(folder)))
        return Bench(plugins, events, sandbox, order.cold)


def describe_bench(workshop: str, dask_worker: Any) -> tuple[str, dict[str, str]]:
    """This worker's sandbox, and its runtimes by language."""
    bench = _bench(dask_worker, workshop)
    return bench.sandbox.name, {name: bench.stamp(name) for name in bench.plugins.languages}


def run_on_worker(workshop: str, job: Job) -> tuple[list[Outcome], int]:
    return run_job(_bench(get_worker(), workshop), job)


def _bench(worker: Any, name: str) -> Bench:
    workshop: Workshop = worker.plugins[name]
    if workshop.bench is None:
        raise GradeError(workshop.trouble)
    return workshop.bench
