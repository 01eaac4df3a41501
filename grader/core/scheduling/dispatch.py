"""Gets the outcomes of jobs: from the cache where it can, and otherwise from the pool.

Any thread may submit a job. All the bookkeeping is done by one thread of the dispatcher's own,
a step at a time, so none of it needs a lock.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from msgspec.structs import replace

from grader.core.running.building import Build, Compiled, blank_program, joined
from grader.core.scheduling.jobs import Job, JobDone
from grader.core.scheduling.keys import job_key, program_key
from grader.core.scheduling.pending import PendingJob, Piece
from grader.core.scheduling.pools import Pool
from grader.core.scheduling.stopwatch import Stopwatch
from grader.languages import Language
from grader.model import MIB, Outcome, Program, Verdict, failed

if TYPE_CHECKING:
    from grader.core.cache import Cache

# A piece is saved when it ends, so a small one loses little. But each needs its own sandbox.
_SMALLEST_PIECE, _LARGEST_PIECE = 10, 500
DEPTH = 2
_KEPT_BUILDS = 64 * MIB  # in the temporary folder, for the next job of the same program

T = TypeVar("T")


class Progress(Protocol):
    def expect(self, cases: int) -> None: ...

    def advance(self, cases: int) -> None: ...


class Dispatcher:
    """Cuts jobs into pieces for the pool, which is given `depth` pieces a core at a time.

    `executed` and `cached` count the cases so far.
    """

    def __init__(
        self,
        pool: Pool,
        languages: Mapping[str, Language],
        cache: Cache | None = None,
        progress: Progress | None = None,
        depth: int = DEPTH,
    ) -> None:
        self.pool, self._depth = pool, depth
        self.executed = self.cached = 0
        self._languages, self._cache, self._progress = languages, cache, progress
        self._bookkeeper = ThreadPoolExecutor(1)
        self._promised: set[Future[Any]] = set()
        self._builds: dict[bytes, Future[Build]] = {}
        self._build_sizes: dict[bytes, int] = {}  # of those that have ended, the oldest first
        self._kept_bytes = 0
        self._told: dict[bytes, dict[bytes, Outcome]] = {}  # by job, and then by case
        self._ready: deque[PendingJob] = deque()
        self._holds = 0
        self._running = self._unfinished = 0  # pieces, and cases

    @property
    def capacity(self) -> int:
        """How many pieces the pool is given at a time."""
        return self._depth * self.pool.width

    def submit(self, job: Job, stopwatch: Stopwatch | None = None) -> Future[tuple[Outcome, ...]]:
        """An outcome for each of the job's cases, in time."""
        pending = PendingJob(job, self._promise(), stopwatch or Stopwatch())
        self._bookkeeper.submit(self._step, pending.future, lambda: self._admit(pending))
        return pending.future

    def tell(self, job: Job, outcomes: Sequence[Outcome]) -> None:
        """Take outcomes that are known from a like job for this one's, as if it had been run."""

        def remember() -> None:
            told = self._told.setdefault(job_key(job), {})
            told.update(zip((case.digest for case in job.cases), outcomes, strict=True))
            if self._cache:
                self._cache.keep_outcomes(job, self._job_stamp(job), outcomes)

        self._later(None, remember)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Start none of the jobs that are submitted within, until all can be shared out evenly.

        Nothing within may wait for a job.
        """

        def hold(change: int) -> None:
            self._holds += change

        self._later(None, lambda: hold(+1))
        try:
            yield
        finally:
            self._later(None, lambda: hold(-1))

    def compile(self, program: Program) -> Future[Compiled | Outcome]:
        """What a program's jobs need in order to run, or the outcome that all of its cases get."""
        future: Future[Compiled | Outcome] = self._promise()
        self._later(future, lambda: self._compile(program, future, future.set_result))
        return future

    def close(self) -> None:
        """Give up whatever is unfinished."""
        self._bookkeeper.shutdown(cancel_futures=True)
        for future in list(self._promised):
            future.cancel()

    def _promise(self) -> Future[Any]:
        future: Future[Any] = Future()
        self._promised.add(future)
        future.add_done_callback(self._promised.discard)
        return future

    def _later(self, waiting: Future[Any] | None, action: Callable[[], None]) -> None:
        """Hand a step to the bookkeeping thread."""
        with suppress(RuntimeError):  # it is closed, and nobody waits any more
            self._bookkeeper.submit(self._step, waiting, action)

    def _after(self, first: Future[T], waiting: Future[Any], then: Callable[[T], None]) -> None:
        # A future keeps its callbacks. One that referred back to it would keep a build on disk
        # until Python next looked for cycles.
        first.add_done_callback(lambda done: self._later(waiting, lambda: then(done.result())))

    def _step(self, waiting: Future[Any] | None, action: Callable[[], None]) -> None:
        """Do one step of the bookkeeping. If it fails, whoever is waiting on it gets the error."""
        try:
            action()
        except BaseException as error:
            if waiting:
                with suppress(InvalidStateError):
                    waiting.set_exception(error)
        self._start_pieces()

    def _admit(self, pending: PendingJob) -> None:
        job = pending.job
        self.cached += pending.recall(self._known(job))
        if not pending.unfinished:
            pending.future.set_result(pending.outcomes())
            return
        if self._progress:
            self._progress.expect(pending.unfinished)
        self._compile_next(pending, [])

    def _known(self, job: Job) -> Sequence[Outcome | None]:
        known: list[Outcome | None] = [None] * len(job.cases)
        if job.evidence or job.afresh:
            return known
        if self._cache:
            known = self._cache.outcomes(job, self._job_stamp(job))
        if self._told and (told := self._told.get(job_key(job))):
            return [
                told.get(case.digest, each) for case, each in zip(job.cases, known, strict=True)
            ]
        return known

    def _compile_next(self, pending: PendingJob, done: list[Compiled]) -> None:
        """Build its program and then its validators, of which `done` are built already."""
        programs = (pending.job.program, *pending.job.validators)
        if len(done) == len(programs):
            pending.job = replace(pending.job, compiled=done[0], compiled_validators=(*done[1:],))
            self._unfinished += pending.unfinished
            self._ready.append(pending)
            pending.stopwatch.start()
            return

        def go_on(built: Compiled | Outcome) -> None:
            if isinstance(built, Compiled):
                self._compile_next(pending, [*done, built])
            else:
                self._fail(pending, _unbuilt_validator(built) if done else built)

        self._compile(programs[len(done)], pending.future, go_on)

    def _fail(self, pending: PendingJob, outcome: Outcome) -> None:
        self._unfinished += pending.unfinished
        while pending.unfinished:
            piece = pending.all_unstarted()
            self._record(pending, piece, JobDone([outcome] * len(piece.places), 0))

    def _compile(
        self, program: Program, waiting: Future[Any], then: Callable[[Compiled | Outcome], None]
    ) -> None:
        language = self._languages[program.language]
        if program.defect:
            then(failed(Verdict.COMPILE_ERROR, program.defect, general=True))
        elif not language.product:
            then(Compiled())
        else:
            blank, own = self._build(blank_program(language)), self._build(program)

            def after_both(built: Build, blank_built: Build) -> None:
                compiled = joined(language, built, blank_built)
                # Only now is a compile error known to be the program's, and not the compiler's.
                if self._cache and isinstance(compiled, Outcome) and not compiled.verdict.undecided:
                    self._cache.keep_build(program, self._stamp(program), built)
                then(compiled)

            def after_own(built: Build) -> None:
                self._after(blank, waiting, partial(after_both, built))

            self._after(own, waiting, after_own)

    def _build(self, program: Program) -> Future[Build]:
        """Build a program once, however many jobs and pieces ask for it."""
        key = program_key(program)
        if key in self._builds:
            return self._builds[key]
        if self._cache and (known := self._cache.build(program, self._stamp(program))):
            return self._keep(key, known)
        future = self._builds[key] = self.pool.build(program)

        def settle(ended: Future[Build]) -> None:
            build = None if ended.exception() else ended.result()
            if build is None or (build.failure and build.failure.verdict.undecided):
                del self._builds[key]  # the trouble was ours, and may pass
                return
            if self._cache and not build.failure:
                self._cache.keep_build(program, self._stamp(program), build)
            self._keep(key, build)

        future.add_done_callback(lambda ended: self._later(ended, lambda: settle(ended)))
        return future

    def _keep(self, key: bytes, build: Build) -> Future[Build]:
        """Keep a build, and forget the oldest. A job holds its own for as long as it runs."""
        kept = self._builds[key] = Future()
        kept.set_result(build)
        self._build_sizes[key] = build.size
        self._kept_bytes += build.size
        while self._kept_bytes > _KEPT_BUILDS:
            oldest = next(iter(self._build_sizes))
            self._kept_bytes -= self._build_sizes.pop(oldest)
            del self._builds[oldest]
        return kept

    def _start_pieces(self) -> None:
        # Only a few are handed over ahead, so that each is cut by what is known when it is needed.
        while self._ready and not self._holds and self._running < self.capacity:
            pending = self._ready[0]
            share = math.ceil(self._unfinished / self.pool.width)
            size = min(max(share, _SMALLEST_PIECE), _LARGEST_PIECE)
            piece = pending.next_piece(_LARGEST_PIECE if pending.in_order else size)
            if not pending.can_start:
                self._ready.popleft()
            self._start(pending, piece)

    def _start(self, pending: PendingJob, piece: Piece) -> None:
        running: Future[JobDone] = Future()
        try:
            if pending.future.done():  # it was cancelled, or another piece of it has failed
                running.cancel()
            else:
                running = self.pool.run(piece.job)
        except Exception as error:
            running.set_exception(error)

        def finish(ended: Future[JobDone]) -> None:
            self._running -= 1
            if ended.cancelled() or ended.exception():
                self._unfinished -= len(piece.places)
            was_ready = pending.can_start
            self._record(pending, piece, ended.result())
            if pending.can_start and not was_ready:
                self._ready.appendleft(pending)

        self._running += 1
        running.add_done_callback(lambda ended: self._later(pending.future, partial(finish, ended)))

    def _record(self, pending: PendingJob, piece: Piece, done: JobDone) -> None:
        self.executed += done.executed
        pending.stopwatch.add(done.seconds)
        # A run that is only for a reader must not change a verdict that has counted.
        if self._cache and not piece.job.evidence:
            self._cache.keep_outcomes(piece.job, self._job_stamp(piece.job), done.outcomes)
        before = pending.unfinished
        pending.record(piece, done.outcomes)
        self._unfinished -= before - pending.unfinished
        if self._progress:
            self._progress.advance(before - pending.unfinished)
        if not pending.unfinished:
            pending.future.set_result(pending.outcomes())

    def _stamp(self, program: Program) -> str:
        return self.pool.stamp(program.language)

    def _job_stamp(self, job: Job) -> str:
        return " ".join(map(self.pool.stamp, job.languages))


def _unbuilt_validator(failure: Outcome) -> Outcome:
    """What every case gets. A compiler's words may quote the validator, and are for the jury."""
    if failure.verdict is not Verdict.COMPILE_ERROR:
        return failure
    public = "the output validator does not build"
    return failed(Verdict.JUDGE_ERROR, f"{public}: {failure.message}", public=public)
