"""Both ends of a grading on other machines. A plugin's `Executor` carries what passes between."""

import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import astuple

from grader.core.languages.adjusting import for_contest
from grader.core.loading import Plugins
from grader.core.running.building import Build
from grader.core.sandbox.choice import choose_sandbox
from grader.core.scheduling.fingerprint import fingerprint
from grader.core.scheduling.jobs import Job, JobDone
from grader.core.scheduling.shipping import Packed, unpacked
from grader.core.scheduling.worker import Worker
from grader.errors import GradeError
from grader.model import LanguageSettings, PluginCode, Program, Spool


class Order(Struct, frozen=True):
    """What one grading needs of every worker. Only `sandbox`, the user's choice, is public."""

    grader: str
    sandbox: str
    hidden: Sequence[str]
    cold: bool
    languages: LanguageSettings


class Abilities(Struct, frozen=True):
    """A worker's sandbox, and a stamp for each language, which is empty if it cannot run there."""

    sandbox: str
    stamps: Mapping[str, str]


class Task(Struct, frozen=True):
    """A build or some cases, for a worker that has all of these `languages`.

    Many tasks have the same `shared` parts, so each is worth sending only once, by its name.
    """

    languages: Sequence[str]
    data: bytes
    shared: Mapping[str, bytes]


class Executor(Protocol):
    """Carries tasks to workers. `Order`, `Abilities` and `Task` can all be pickled."""

    workers: Sequence[Abilities]
    width: int  # how many tasks they can have in hand at once

    def submit(self, task: Task) -> Future[bytes]:
        """What a worker's `do` returns, or GradeError if none ever can. This must not wait."""


@cache
def _as_imported() -> tuple[Plugins, str]:
    """With their fingerprint. A process goes on running this code, whatever is installed later."""
    plugins = Plugins()
    return plugins, fingerprint(plugins)


class RemoteWorker:
    """One machine's side of a grading. Making one raises GradeError if it cannot take part."""

    def __init__(self, order: Order) -> None:
        plugins, own = _as_imported()
        if own != order.grader:
            advice = "install the same there, and restart it"
            raise GradeError(
                f"its grader version is {own}, and this one's is {order.grader}; {advice}"
            )
        self._folder = tempfile.TemporaryDirectory(prefix="grade-")
        self._plugins: dict[str, PluginCode] = {}  # as they stand in that folder
        self._lock = Lock()
        sandbox = choose_sandbox(order.sandbox, (*order.hidden, self._folder.name))
        self._worker = Worker(for_contest(plugins, order.languages), sandbox, order.cold, jobs=None)
        host = self._worker.host
        stamps = {each: "" if host.obstacle(each) else host.stamp(each) for each in host.languages}
        self.abilities = Abilities(sandbox.name, stamps)

    def do(self, task: Task) -> bytes:
        """Any number of threads may call it at once. Each must last until `close`."""
        with self._lock:
            for name in task.shared.keys() - self._plugins.keys():
                code = PluginCode(*unpacked(task.shared[name], {}))
                self._plugins[name] = code.copied_to(Path(self._folder.name, name))
        work, worker = unpacked(task.data, self._plugins), self._worker
        return Packed(worker.run(work) if isinstance(work, Job) else worker.build(work)).data

    def close(self) -> None:
        """Give up the tasks that are under way."""
        self._worker.stop()
        self._worker.close()
        self._folder.cleanup()


class RemotePool:
    """An executor, as a pool."""

    def __init__(self, executor: Executor) -> None:
        self._executor, self._spool = executor, Spool()
        self._shared: dict[str, bytes] = {}
        self.sandbox = "+".join(sorted({each.sandbox for each in executor.workers}))
        self.width = executor.width

    def stamp(self, language: str) -> str:
        stamps = {each.stamps.get(language, "") for each in self._executor.workers}
        return " ".join(sorted(stamps - {""}))

    def build(self, program: Program) -> Future[Build]:
        return self._submit(program, [program.language])

    def run(self, job: Job) -> Future[JobDone]:
        return self._submit(job, job.languages)

    def _submit(self, work: Program | Job, languages: Sequence[str]) -> Future[Any]:
        packed = Packed(work)
        for name in packed.plugins.keys() - self._shared.keys():
            self._shared[name] = Packed(astuple(packed.plugins[name])).data
        shared = {name: self._shared[name] for name in packed.plugins}
        # Where no worker has a language, any of them can say how to install it.
        task = Task([each for each in languages if self.stamp(each)], packed.data, shared)
        future: Future[Any] = Future()

        def receive(answer: Future[bytes]) -> None:
            try:
                future.set_result(unpacked(answer.result(), {}, self._spool.keep))
            except BaseException as error:
                future.set_exception(error)

        self._executor.submit(task).add_done_callback(receive)
        return future
