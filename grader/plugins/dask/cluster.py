"""A pool of Dask workers. This module needs the extra `cluster`."""

import logging
import time
import uuid
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from threading import Event, Thread
from typing import Any, TypeVar

from distributed import Client
from msgspec.structs import replace

from grader.core.running.building import Build, Compiled
from grader.core.scheduling.jobs import Job, JobDone
from grader.core.scheduling.keys import plugin_key
from grader.core.scheduling.pools import Pool
from grader.errors import GradeError
from grader.model import Artifact, Blob, MemoryBlob, PluginCode, Program, Spool
from grader.plugins.dask import worker as dask_worker
from grader.plugins.dask.worker import Abilities, Grading, Order, resource_for

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 30  # how long work may wait with no worker that could do it
_AHEAD = 2  # more jobs than threads, to hide the round trips

T = TypeVar("T")


@contextmanager
def cluster_pool(address: str, order: Order) -> Iterator[Pool]:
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
            pool = ClusterPool(client, grading, order.sandbox)
        closing = Event()
        stack.callback(closing.set)
        Thread(target=pool.watch, args=[closing], daemon=True).start()
        yield pool


class ClusterPool:
    def __init__(self, client: Any, grading: str, choice: str) -> None:
        self._client, self._grading, self._choice = client, grading, choice
        self._workers: list[Abilities] = list(client.run(dask_worker.abilities, grading).values())
        self.sandbox = "+".join(sorted({each.sandbox for each in self._workers}))
        self.width = _AHEAD * sum(client.nthreads().values())
        self._plugins: dict[bytes, Any] = {}
        self._waiting: dict[Future[Any], set[str | None]] = {}  # with the resources it needs
        self._spool = Spool()

    def stamp(self, language: str) -> str:
        stamps = {each.stamps[language] for each in self._workers if language in each.stamps}
        return " ".join(sorted(stamps))

    def build(self, program: Program) -> Future[Build]:
        def spooled(build: Build) -> Build:
            files = {name: self._spool.keep(data) for name, data in build.artifact.files.items()}
            return replace(build, artifact=Artifact(files))

        sent = _portable_program(program)
        return self._submit([program.language], spooled, dask_worker.build_on_worker, sent)

    def run(self, job: Job) -> Future[JobDone]:
        def spooled(done: JobDone) -> JobDone:
            outcomes = [each.with_blobs(self._spool.keep) for each in done.outcomes]
            return done._replace(outcomes=outcomes)

        plugin = self._plugin(job.rules.plugin) if job.rules.plugin else None
        task = dask_worker.run_on_worker
        return self._submit(job.languages, spooled, task, _portable(job), plugin)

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

    def _plugin(self, code: PluginCode) -> Any:
        key = plugin_key(code)
        if key not in self._plugins:
            sent = replace(code, files=_in_memory(code.files))
            self._plugins[key] = self._client.submit(dask_worker.held, sent, pure=False)
        return self._plugins[key]

    def _submit(
        self,
        languages: Sequence[str],
        receive: Callable[[T], T],
        task: Callable[..., T],
        *arguments: object,
    ) -> Future[T]:
        # Where no worker has the language, any of them can say how to install it.
        needs = {resource_for(self._choice, each): 1 for each in languages if self.stamp(each)}
        with _told_as("the cluster could not take a job"):
            remote = self._client.submit(
                task, self._grading, *arguments, pure=False, resources=needs or None
            )
        future: Future[T] = Future()
        self._waiting[future] = {None, *needs}
        future.add_done_callback(self._waiting.pop)

        def finish(remote: Any) -> None:
            try:
                with _told_as("the cluster could not finish a job"):
                    future.set_result(receive(remote.result()))
            except GradeError as error:
                _fail(future, error)

        remote.add_done_callback(finish)
        return future


def _portable(job: Job) -> Job:
    """The job with its data in it, since a worker has none of our files. Its plugin goes apart."""
    once = cache(_loaded)  # every case may have the same large file
    cases = tuple(case.with_blobs(once) for case in job.cases)
    validators = tuple(map(_portable_program, job.validators))
    validation = job.rules.validation and replace(job.rules.validation, programs=validators)
    return replace(
        job,
        rules=replace(job.rules, plugin=None, validation=validation),
        sample=job.sample and job.sample.with_blobs(once),
        program=_portable_program(job.program),
        cases=cases,
        compiled=_portable_build(job.compiled),
        compiled_validators=tuple(map(_portable_build, job.compiled_validators)),
    )


def _portable_program(program: Program) -> Program:
    return replace(program, files=_in_memory(program.files))


def _portable_build(compiled: Compiled) -> Compiled:
    own, blank = compiled.program, compiled.blank
    return Compiled(Artifact(_in_memory(own.files)), Artifact(_in_memory(blank.files)))


def _in_memory(files: Mapping[str, Blob]) -> dict[str, Blob]:
    return {name: _loaded(data) for name, data in files.items()}


def _loaded(blob: Blob) -> Blob:
    return MemoryBlob(blob.read())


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
