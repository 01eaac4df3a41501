"""A Dask worker's side of a grading. It has none of the grader's files, only what it is sent."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from distributed import WorkerPlugin, get_worker
from msgspec import Struct

from grader.errors import GradeError
from grader.execution.host import Host
from grader.model import Outcome
from grader.plugins import EventPlugin, Plugins
from grader.sandbox.choice import choose_sandbox
from grader.scheduling.fingerprint import fingerprint
from grader.scheduling.jobs import Job, run_job


class Order(Struct, frozen=True):
    """What one grading needs of every worker. `code` has each event's plugin files."""

    grader: str
    code: Mapping[str, Mapping[str, bytes]]
    sandbox: str
    hidden: Sequence[str]
    cold: bool


class Grading(WorkerPlugin):
    """Holds a grading's host on each worker, including those that join later."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self.host: Host | None = None
        self.trouble = ""

    def setup(self, worker: Any) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="grade-")
        try:
            self.host = self._equip(Path(self._folder.name))
        except GradeError as error:
            self.trouble = f"the worker {worker.address} cannot grade: {error}"

    def teardown(self, worker: Any) -> None:
        if self.host:
            self.host.stop.set()
        self._folder.cleanup()

    def _equip(self, folder: Path) -> Host:
        order, plugins = self._order, Plugins()
        if (own := fingerprint(plugins)) != order.grader:
            raise GradeError(f"its grader version is {own}, and this one's is {order.grader}")
        events = {
            event: EventPlugin.from_files(files, folder / str(number))
            for number, (event, files) in enumerate(order.code.items())
        }
        sandbox = choose_sandbox(order.sandbox, (*order.hidden, str(folder)))
        return Host(plugins, events, sandbox, order.cold)


def describe_host(grading: str, dask_worker: Any) -> tuple[str, dict[str, str]]:
    """This worker's sandbox, and its runtimes by language."""
    host = _host(dask_worker, grading)
    return host.sandbox.name, {name: host.stamp(name) for name in host.plugins.languages}


def run_on_worker(grading: str, job: Job) -> tuple[list[Outcome], int]:
    return run_job(_host(get_worker(), grading), job)


def _host(worker: Any, name: str) -> Host:
    grading: Grading = worker.plugins[name]
    if grading.host is None:
        raise GradeError(grading.trouble)
    return grading.host
