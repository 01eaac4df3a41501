"""Sets a `Judge` up, with its sandbox, its pool, its cache and its record."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from msgspec import Struct

from grader.core.contest.layout import secret_folders
from grader.core.contest.seed import with_seed
from grader.core.judging.deriving import Deriving
from grader.core.judging.judge import Judge
from grader.core.languages.adjusting import for_contest
from grader.core.languages.variants import with_variants
from grader.core.loading import EventPlugin, Plugins, blamed_on
from grader.core.sandbox.base import Sandbox
from grader.core.sandbox.choice import NoSandbox, SandboxSearch
from grader.core.sandbox.resources import default_jobs
from grader.core.scheduling.dispatch import Dispatcher, Progress
from grader.core.scheduling.pools import Pool, local_pool
from grader.core.scheduling.scheduler import Scheduler, places_for
from grader.core.scheduling.worker import Worker
from grader.errors import GradeError
from grader.model import Contest

if TYPE_CHECKING:
    from grader.core.record.record import Record

_SHARED_NICENESS = 10  # limits are on CPU time, so yielding to a request costs a program nothing


class Options(Struct, frozen=True):
    """How to run programs. Those that are the user's `own_code` may run with no sandbox."""

    jobs: int | None = None
    sandbox: str = "auto"
    cache: bool = False
    rejudge: str = ""  # its id, under which the cache sets aside all that is run
    record: Record | None = None
    deriving: Deriving = Deriving.KEPT
    cold: bool = False
    scheduler: str | None = None
    own_code: bool = False
    shared: Scheduler | None = None  # where people are waiting, so that all take turns
    search: SandboxSearch | None = None  # one for `sandbox` that is under way already


@contextmanager
def open_judge(
    contest: Contest,
    plugins: Plugins,
    options: Options,
    notify: Callable[[str], None],
    progress: Progress | None = None,
) -> Iterator[Judge]:
    """Set up all that judging needs. On the way out, whatever is unfinished is cancelled."""
    plugins = for_contest(plugins, contest.languages)
    if any(event.batches for event in contest.events.values()):
        contest = with_seed(contest, notify, keep=not _is_installed(contest, plugins))
    events = {name: EventPlugin.of(event) for name, event in contest.events.items()}
    with ExitStack() as stack:
        worker = cache = None
        shared = options.shared
        if options.scheduler:
            pool = stack.enter_context(_remote_pool(options.scheduler, contest, plugins, options))
        else:
            limits = [event.rules.limits for event in contest.events.values()]
            jobs = options.jobs or default_jobs(max((each.memory for each in limits), default=1))
            sandbox = _sandbox(contest, plugins, options, notify)
            sandbox.niceness = _SHARED_NICENESS if shared else 0
            if low := max(map(sandbox.ceilings.too_low, limits), default=""):
                if shared:  # there, any crash would be a free try
                    raise GradeError(low)
                notify(f"Warning: {low}, or an entry may fail through no fault of its own.")
            turns = shared.turns if shared else None
            worker = Worker(plugins, sandbox, options.cold, jobs, turns=turns)
            worker.host.shares_boxes = not shared
            # Opening and closing a sandbox is mostly waiting, so spare threads do that meanwhile.
            # Where people wait, a job must have one before it can pass those that came before it.
            threads = sys.maxsize if shared else jobs + math.ceil(jobs / 2)
            pool = stack.enter_context(local_pool(worker, jobs, threads))
        if shared:
            shared.fit(pool.width, places_for(pool.width))
        # `grade check` keeps nothing, and starts 5 ms sooner without SQLite.
        if options.cache or options.record:
            from grader.core.cache import Cache
            from grader.core.judging.recorder import Recorder
            from grader.core.scheduling.fingerprint import fingerprint

            grader = fingerprint(plugins)
        if options.cache:
            cache = stack.enter_context(
                closing(Cache(contest.root, grader, notify, options.rejudge))
            )
        dispatcher = Dispatcher(pool, with_variants(plugins), cache, progress)
        judge = Judge(contest, plugins, events, dispatcher, worker, notify, options.deriving)
        if options.record:
            judge.recorder = Recorder(judge, options.record, grader, notify)
        yield stack.enter_context(closing(judge))


def _is_installed(contest: Contest, plugins: Plugins) -> bool:
    """Whether its folder is that of a Python package of events, which is not ours to write in."""
    return any(folder.parent.parent == contest.root for folder in plugins.events.values())


def _sandbox(
    contest: Contest, plugins: Plugins, options: Options, notify: Callable[[str], None]
) -> Sandbox:
    search = options.search or SandboxSearch(options.sandbox, plugins)
    try:
        return search.result(secret_folders(contest))
    except NoSandbox:
        if not (options.own_code and options.sandbox == "auto") or _has_foreign_code(contest):
            raise
    sandbox = search.unconfined()
    notify("No sandbox works here, so this runs with limits only. See: grade doctor")
    return sandbox


def _has_foreign_code(contest: Contest) -> bool:
    """Whether judging would run any program of a problem package's."""
    return any(
        (event.rules.validation and event.rules.validation.programs)
        or event.references
        or event.solutions
        or event.includes
        for event in contest.events.values()
        if not event.trusted
    )


@contextmanager
def _remote_pool(
    address: str, contest: Contest, plugins: Plugins, options: Options
) -> Iterator[Pool]:
    from grader.core.scheduling.fingerprint import fingerprint
    from grader.core.scheduling.remote import Order, RemotePool

    scheme = address.partition("://")[0] if "://" in address else ""
    if not (connect := plugins.executors.get(scheme) or plugins.executors.get("")):
        offered = ", ".join(f"{each}://" for each in sorted(plugins.executors))
        advice = f"the plugins here take {offered}" if offered else "leave it out to grade here"
        raise GradeError(f"no plugin takes --scheduler {address}; {advice}")
    hidden = secret_folders(contest)
    order = Order(fingerprint(plugins), options.sandbox, hidden, options.cold, contest.languages)
    with ExitStack() as stack:
        with blamed_on(f"the executor for {address}"):
            pool = RemotePool(stack.enter_context(connect(address, order)))
        if not (pool.sandbox and pool.width > 0):
            raise GradeError(f"the executor for {address} has no worker")
        yield pool
