"""Gets the outcomes of jobs: from the cache where it can, and otherwise from the pool.

Any thread may submit a job. All the rest is done on the bookkeeper's thread.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, Protocol

from msgspec.structs import replace

from grader.core.languages.base import Language
from grader.core.running.building import Build, Compiled, blank_program, joined
from grader.core.scheduling.bookkeeper import Bookkeeper, Steps, result_of
from grader.core.scheduling.jobs import Job, JobDone
from grader.core.scheduling.keys import job_key, program_key
from grader.core.scheduling.pending import PendingJob, Piece
from grader.core.scheduling.pools import Pool
from grader.core.scheduling.stopwatch import Stopwatch
from grader.core.scheduling.turns import OWNER, Owner, acting_for
from grader.model import MIB, Outcome, Program, Verdict, failed

if TYPE_CHECKING:
    from grader.core.cache import Cache

# A piece is saved when it ends, so a small one loses little. But each needs its own sandbox.
_SMALLEST_PIECE, _LARGEST_PIECE = 4, 500
# The pool gets only so many for each core, so that a piece is cut by what is known when it is due.
_DEPTH = 2
_KEPT_BUILDS = 64 * MIB  # in the temporary folder, for the next job of the same program


class Progress(Protocol):
    def expect(self, cases: int) -> None: ...

    def advance(self, cases: int) -> None: ...


@dataclass
class _Line:
    """What one owner has yet to get from the pool."""

    owner: Owner | None
    builds: deque[tuple[Program, Future[Build]]] = field(default_factory=deque)
    jobs: deque[PendingJob] = field(default_factory=deque)
    in_pool: int = 0  # builds and pieces
    unfinished: int = 0  # cases


class Dispatcher:
    """Has programs built, and cuts jobs into pieces. No owner's work waits here for another's.

    `executed` and `cached` count the cases so far.
    """

    def __init__(
        self,
        pool: Pool,
        languages: Mapping[str, Language],
        cache: Cache | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.pool = pool
        self.executed = self.cached = 0
        self._languages, self._cache, self._progress = languages, cache, progress
        self._bookkeeper = Bookkeeper(after_each=self._fill_pool)
        self._promised: set[Future[Any]] = set()
        self._builds: dict[bytes, Future[Build]] = {}
        self._build_sizes: dict[bytes, int] = {}  # of those that have ended, the oldest first
        self._kept_bytes = 0
        self._told: dict[bytes, dict[bytes, Outcome]] = {}  # by job, and then by case
        self._lines: dict[Owner | None, _Line] = {}
        self._holds: list[Owner | None] = []

    def submit(
        self, job: Job, stopwatch: Stopwatch | None = None, known: Sequence[Outcome | None] = ()
    ) -> Future[tuple[Outcome, ...]]:
        """An outcome for each of the job's cases, in time. Those that are `known` stand."""
        pending = PendingJob(job, Future(), stopwatch or Stopwatch())
        steps = self._admit(pending, known, OWNER.get())
        self._bookkeeper.call(self._bookkeeper.advance, steps, self._promise(pending.future))
        return pending.future

    def tell(self, job: Job, outcomes: Sequence[Outcome]) -> None:
        """Take outcomes that are known from a like job for this one's, as if it had been run."""

        def remember() -> None:
            told = self._told.setdefault(job_key(job), {})
            told.update(zip((case.digest for case in job.cases), outcomes, strict=True))
            if self._cache:
                self._cache.keep_outcomes(job, self._job_stamp(job), outcomes)

        self._bookkeeper.call(remember)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Start none of the jobs that are submitted within, until all can be shared out evenly.

        Nothing within may wait for a job.
        """
        self._bookkeeper.call(self._holds.append, OWNER.get())
        try:
            yield
        finally:
            self._bookkeeper.call(self._holds.remove, OWNER.get())

    def compile(self, program: Program) -> Future[Compiled | Outcome]:
        """What a program's jobs need in order to run, or the outcome that all of its cases get."""
        future: Future[Compiled | Outcome] = Future()

        def steps(owner: Owner | None) -> Steps[None]:
            future.set_result((yield from self._compile(program, owner)))

        self._bookkeeper.call(self._bookkeeper.advance, steps(OWNER.get()), self._promise(future))
        return future

    def follow[T](self, steps: Steps[T]) -> Future[T]:
        """The first step is taken at once, and the rest on the bookkeeper's thread."""
        future: Future[T] = Future()

        def to_the_end() -> Steps[None]:
            future.set_result((yield from steps))

        self._bookkeeper.advance(to_the_end(), self._promise(future))
        return future

    def close(self) -> None:
        """Give up whatever is unfinished."""
        self._bookkeeper.close()
        for future in list(self._promised):
            future.cancel()

    def _promise[T](self, future: Future[T]) -> Future[T]:
        self._promised.add(future)
        future.add_done_callback(self._promised.discard)
        return future

    def _line(self, owner: Owner | None) -> _Line:
        """It is dropped at the end of any step that leaves it empty."""
        return self._lines.setdefault(owner, _Line(owner))

    def _admit(
        self, pending: PendingJob, known: Sequence[Outcome | None], owner: Owner | None
    ) -> Steps[None]:
        job = pending.job
        spared = pending.recall(known) if any(known) else 0
        if pending.unfinished or not any(known):
            pairs = zip_longest(known, self._known(job))
            spared = pending.recall([given or cached for given, cached in pairs])
        self.cached += spared
        if not pending.unfinished:
            pending.future.set_result(pending.outcomes())
            return
        if self._progress:
            self._progress.expect(pending.unfinished)
        built: list[Compiled] = []
        for program in (job.program, *job.validators):
            compiled = yield from self._compile(program, owner)
            if isinstance(compiled, Outcome):
                self._fail(pending, _unbuilt(compiled, pending.job, is_validator=bool(built)))
                return
            built.append(compiled)
        pending.job = replace(pending.job, compiled=built[0], compiled_validators=(*built[1:],))
        line = self._line(owner)
        line.unfinished += pending.unfinished
        line.jobs.append(pending)
        pending.stopwatch.start()

    def _known(self, job: Job) -> Sequence[Outcome | None]:
        known: list[Outcome | None] = [None] * len(job.cases)
        if job.evidence or job.bypass_cache:
            return known
        if self._cache:
            known = self._cache.outcomes(job, self._job_stamp(job))
        if self._told and (told := self._told.get(job_key(job))):
            return [
                told.get(case.digest, each) for case, each in zip(job.cases, known, strict=True)
            ]
        return known

    def _fail(self, pending: PendingJob, outcome: Outcome) -> None:
        while pending.unfinished:
            piece = pending.all_unstarted()
            self._record(pending, piece, JobDone([outcome] * len(piece.places), 0))

    def _compile(self, program: Program, owner: Owner | None) -> Steps[Compiled | Outcome]:
        language = self._languages[program.language]
        if program.defect:
            return failed(Verdict.COMPILE_ERROR, program.defect, general=True)
        if not language.product:
            return Compiled()
        blank, own = self._build(blank_program(language), owner), self._build(program, owner)
        built = yield from result_of(own)
        compiled = joined(language, built, (yield from result_of(blank)))
        # Only now is a compile error known to be the program's, and not the compiler's.
        if self._cache and isinstance(compiled, Outcome) and not compiled.verdict.undecided:
            self._cache.keep_build(program, self._stamp(program), built)
        return compiled

    def _build(self, program: Program, owner: Owner | None) -> Future[Build]:
        """Build a program once, in whichever line of those that want it comes to it first."""
        key = program_key(program)
        if key not in self._builds:
            if self._cache and (known := self._cache.build(program, self._stamp(program))):
                return self._keep(key, known)
            self._builds[key] = Future()
        if _is_unstarted(build := self._builds[key]):
            self._line(owner).builds.append((program, build))
        return build

    def _keep(self, key: bytes, build: Build) -> Future[Build]:
        """Keep a build, and forget the oldest. A job holds its own for as long as it runs."""
        kept = self._builds[key] = Future()  # the first one holds on to all who waited for it
        kept.set_result(build)
        self._build_sizes[key] = build.size
        self._kept_bytes += build.size
        while self._kept_bytes > _KEPT_BUILDS:
            oldest = next(iter(self._build_sizes))
            self._kept_bytes -= self._build_sizes.pop(oldest)
            del self._builds[oldest]
        return kept

    def _fill_pool(self) -> None:
        self._lines = {
            owner: line
            for owner, line in self._lines.items()
            if line.builds or line.jobs or line.in_pool
        }
        for line in self._lines.values():
            cores = math.ceil(self.pool.width / len(self._lines))
            while line.builds and line.in_pool < _DEPTH * cores:
                program, build = line.builds.popleft()
                if _is_unstarted(build):
                    self._bookkeeper.advance(self._run_build(line, program, build), build)
            while line.jobs and line.in_pool < _DEPTH * cores and line.owner not in self._holds:
                self._bookkeeper.advance(self._run_piece(line, cores), line.jobs[0].future)

    def _run_build(self, line: _Line, program: Program, wanted: Future[Build]) -> Steps[None]:
        wanted.set_running_or_notify_cancel()
        try:
            build = yield from self._in_pool(line, lambda: self.pool.build(program))
        finally:
            del self._builds[key := program_key(program)]
        if self._cache and not build.failure:
            self._cache.keep_build(program, self._stamp(program), build)
        if not (build.failure and build.failure.verdict.undecided):  # our own trouble may pass
            self._keep(key, build)
        wanted.set_result(build)

    def _run_piece(self, line: _Line, cores: int) -> Steps[None]:
        """Cut a piece off the line's first job, to suit the owner's share of the cores."""
        pending = line.jobs.popleft()
        size = min(max(math.ceil(line.unfinished / cores), _SMALLEST_PIECE), _LARGEST_PIECE)
        piece = pending.next_piece(_LARGEST_PIECE if pending.in_order else size)
        if pending.can_start:
            line.jobs.appendleft(pending)
        try:
            if pending.future.done():  # it was cancelled, or another piece of it has failed
                raise CancelledError
            done = yield from self._in_pool(line, lambda: self.pool.run(piece.job))
        except Exception:
            line.unfinished -= len(piece.places)
            raise
        was_in_line = pending.can_start
        line.unfinished -= self._record(pending, piece, done)
        if pending.can_start and not was_in_line:
            line.jobs.appendleft(pending)

    def _in_pool[T](self, line: _Line, start: Callable[[], Future[T]]) -> Steps[T]:
        with acting_for(line.owner):
            running = start()
        line.in_pool += 1
        yield running
        line.in_pool -= 1
        return running.result()

    def _record(self, pending: PendingJob, piece: Piece, done: JobDone) -> int:
        """Returns how many fewer of the job's cases are unfinished."""
        self.executed += done.executed
        pending.stopwatch.add(done.seconds)
        # A run that is only for a reader must not change a verdict that has counted.
        if self._cache and not piece.job.evidence:
            self._cache.keep_outcomes(piece.job, self._job_stamp(piece.job), done.outcomes)
        before = pending.unfinished
        pending.record(piece, done.outcomes)
        if self._progress:
            self._progress.advance(before - pending.unfinished)
        if not pending.unfinished:
            pending.future.set_result(pending.outcomes())
        return before - pending.unfinished

    def _stamp(self, program: Program) -> str:
        return self.pool.stamp(program.language)

    def _job_stamp(self, job: Job) -> str:
        return " ".join(map(self.pool.stamp, job.languages))


def _is_unstarted(build: Future[Build]) -> bool:
    return not (build.running() or build.done())


def _unbuilt(failure: Outcome, job: Job, *, is_validator: bool) -> Outcome:
    """What every case gets. A compiler's words may quote the validator, and are for the jury."""
    if failure.verdict is not Verdict.COMPILE_ERROR or not (is_validator or job.has_run):
        return failure
    public = "the output validator does not build" if is_validator else "it no longer builds here"
    return failed(Verdict.JUDGE_ERROR, f"{public}: {failure.message}", public=public)
