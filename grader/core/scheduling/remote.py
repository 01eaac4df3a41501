"""Both ends of a grading on other machines. A plugin's `Executor` carries what passes between."""

import tempfile
from collections import Counter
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
    """A worker's sandbox, and a stamp for each language, which is empty if it cannot run there.

    Workers that are installed alike have equal stamps.
    """

    sandbox: str
    stamps: Mapping[str, str]

    def has(self, stamps: Mapping[str, str]) -> bool:
        return all(self.stamps.get(language, "") == stamp for language, stamp in stamps.items())


class Task(Struct, frozen=True):
    """A build or some cases, for a worker that has all of these `languages`, with these `stamps`.

    Many tasks have the same `shared` parts, so each is worth sending only once, by its name.
    """

    languages: Sequence[str]
    data: bytes
    shared: Mapping[str, bytes]
    stamps: Mapping[str, str] = {}


class Executor(Protocol):
    """Carries tasks to workers. `Order`, `Abilities` and `Task` can all be pickled.

    `workers` and `width` may change at any time.
    """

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
        stamps = {each: host.portable_stamp(each) for each in host.languages}
        self.abilities = Abilities(sandbox.name, stamps)

    def do(self, task: Task) -> bytes:
        """Any number of threads may call it at once. Each must last until `close`.

        Raises GradeError for a task that is meant for another kind of worker.
        """
        with self._lock:
            for name in task.shared.keys() - self._plugins.keys():
                code = PluginCode(*unpacked(task.shared[name], {}))
                self._plugins[name] = code.copied_to(Path(self._folder.name, name))
        (stamps, work), worker = unpacked(task.data, self._plugins), self._worker
        for language, stamp in stamps.items():
            if (own := self.abilities.stamps.get(language, "")) != stamp:
                raise GradeError(
                    f"a job went to an unlike worker: it needs {language} as ({stamp or 'absent'}),"
                    f" and the worker has it as ({own or 'absent'})"
                )
        return Packed(worker.run(work) if isinstance(work, Job) else worker.build(work)).data

    def close(self) -> None:
        """Give up the tasks that are under way."""
        self._worker.stop()
        self._worker.close()
        self._folder.cleanup()


class RemotePool:
    """An executor, as a pool. It keeps to one stamp for each language, so verdicts never mix."""

    def __init__(self, executor: Executor) -> None:
        self._executor, self._spool = executor, Spool()
        self._shared: dict[str, bytes] = {}
        self._first_workers = list(executor.workers)
        self._stamps: dict[str, str] = {}
        self._settling = Lock()
        self.sandbox = "+".join(sorted({each.sandbox for each in self._first_workers}))
        self.width = executor.width

    def stamp(self, language: str) -> str:
        """Empty until some worker has the language. After that it never changes."""
        with self._settling:
            # A language whose workers are away is to be waited for, and is not `unavailable`.
            for workers in (self._executor.workers, self._first_workers):
                if language not in self._stamps and (stamp := self._commonest(language, workers)):
                    self._stamps[language] = stamp
            return self._stamps.get(language, "")

    def build(self, program: Program) -> Future[Build]:
        future: Future[Build] = Future()
        self._submit(program, [program.language], future)
        return future

    def run(self, job: Job) -> Future[JobDone]:
        future: Future[JobDone] = Future()
        self._submit(job, job.languages, future)
        return future

    def _commonest(self, language: str, workers: Sequence[Abilities]) -> str:
        able = [each for each in workers if each.stamps.get(language)]
        # A job may need several languages on one worker, so those that are in use come first.
        in_use = [each for each in able if each.has(self._stamps)]
        counts = Counter(each.stamps[language] for each in in_use or able)
        return max(counts, key=counts.__getitem__, default="")

    def _submit(self, work: Program | Job, languages: Sequence[str], future: Future[Any]) -> None:
        stamps = {each: self.stamp(each) for each in languages}

        def receive(answer: Future[bytes]) -> None:
            try:
                self._follow_width()
                if answer.exception() and any(self.stamp(each) != stamps[each] for each in stamps):
                    self._submit(work, languages, future)  # a language has come since it was sent
                else:
                    future.set_result(unpacked(answer.result(), {}, self._spool.keep))
            except BaseException as error:
                future.set_exception(error)

        self._follow_width()
        self._executor.submit(self._task(work, stamps)).add_done_callback(receive)

    def _task(self, work: Program | Job, stamps: Mapping[str, str]) -> Task:
        # The worker checks the stamps within the data, which no executor can leave behind.
        packed = Packed((stamps, work))
        for name in packed.plugins.keys() - self._shared.keys():
            self._shared[name] = Packed(astuple(packed.plugins[name])).data
        shared = {name: self._shared[name] for name in packed.plugins}
        # Where no worker has a language, any of them can say how to install it.
        needed = {language: stamp for language, stamp in stamps.items() if stamp}
        return Task(list(needed), packed.data, shared, needed)

    def _follow_width(self) -> None:
        # With no worker, work must still reach the executor, which alone can wait or give up.
        self.width = max(self._executor.width, 1)
