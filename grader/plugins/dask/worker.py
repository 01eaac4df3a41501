"""A Dask worker's side of a grading. It has none of the grader's files, only what it is sent."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from distributed import WorkerPlugin, get_worker
from msgspec import Struct
from msgspec.structs import replace

from grader.core.languages.adjusting import for_contest
from grader.core.loading import Plugins
from grader.core.running.building import Build
from grader.core.sandbox.choice import choose_sandbox
from grader.core.scheduling.fingerprint import fingerprint
from grader.core.scheduling.jobs import Job, JobDone
from grader.core.scheduling.keys import plugin_key
from grader.core.scheduling.worker import Worker
from grader.errors import GradeError
from grader.model import LanguageSettings, PluginCode, Program

_PLENTY = 1 << 20  # of a resource that any number of jobs may use at once


class Order(Struct, frozen=True):
    """What one grading needs of every worker."""

    grader: str
    sandbox: str
    hidden: Sequence[str]
    cold: bool
    languages: LanguageSettings


class Abilities(NamedTuple):
    sandbox: str
    stamps: dict[str, str]  # for the languages that the worker can run


def resource_for(sandbox: str, language: str) -> str:
    """The Dask resource of workers that can run a language under a choice of `--sandbox`.

    A job asks for it, so not even work stealing can move the job to a worker that cannot.
    """
    return f"grade-{sandbox}-{language}"


class Grading(WorkerPlugin):
    """Holds one grading's `Worker` on each Dask worker, including those that join later."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._worker: Worker | None = None
        self._trouble = ""

    async def setup(self, worker: Any) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="grade-")
        self._plugins: dict[bytes, PluginCode] = {}
        self._lock = Lock()
        try:
            self._worker = self._equip()
        except GradeError as error:
            self._trouble = f"the worker {worker.address} cannot grade: {error}"
            return
        usable = self.abilities().stamps
        resources = {
            resource_for(self._order.sandbox, language): _PLENTY if language in usable else 0
            for language in self._worker.host.languages
        }
        await worker.set_resources(**resources)

    def teardown(self, worker: Any) -> None:
        if self._worker:
            self._worker.stop()
            self._worker.close()
        self._folder.cleanup()

    @property
    def worker(self) -> Worker:
        if self._worker is None:
            raise GradeError(self._trouble)
        return self._worker

    def abilities(self) -> Abilities:
        host = self.worker.host
        usable = [language for language in host.languages if not host.obstacle(language)]
        return Abilities(host.sandbox.name, {each: host.stamp(each) for each in usable})

    def installed(self, code: PluginCode) -> PluginCode:
        """An event's plugin as it stands on this machine's disk."""
        key = plugin_key(code)
        with self._lock:
            if key not in self._plugins:
                self._plugins[key] = code.copied_to(Path(self._folder.name, key.hex()))
            return self._plugins[key]

    def _equip(self) -> Worker:
        order, plugins = self._order, Plugins()
        if (own := fingerprint(plugins)) != order.grader:
            raise GradeError(f"its grader version is {own}, and this one's is {order.grader}")
        sandbox = choose_sandbox(order.sandbox, (*order.hidden, self._folder.name))
        return Worker(for_contest(plugins, order.languages), sandbox, order.cold, jobs=None)


def abilities(grading: str, dask_worker: Any) -> Abilities:
    found: Grading = dask_worker.plugins[grading]
    return found.abilities()


def offered_resources(dask_scheduler: Any) -> list[str | None]:
    """Run on the scheduler: its workers' resources, and None if it has any worker at all."""
    offered: list[str | None] = []
    for worker in dask_scheduler.workers.values():
        offered += [None, *(name for name, amount in worker.resources.items() if amount)]
    return offered


def held(code: PluginCode) -> PluginCode:
    """As a task, this has the cluster keep a plugin's files and hand them to each worker once."""
    return code


def build_on_worker(grading: str, program: Program) -> Build:
    return _grading(grading).worker.build(program)


def run_on_worker(grading: str, job: Job, code: PluginCode | None) -> JobDone:
    found = _grading(grading)
    rules = replace(job.rules, plugin=found.installed(code) if code else None)
    return found.worker.run(replace(job, rules=rules))


def _grading(name: str) -> Grading:
    found = get_worker().plugins[name]
    assert isinstance(found, Grading)
    return found
