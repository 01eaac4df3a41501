"""Sets up all that judging needs for one contest, and takes it down again."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager

from msgspec import Struct
from msgspec.structs import replace

from grader.execution.host import Host, event_plugins, secrets
from grader.judging.scoring import make_result
from grader.judging.suites import Suite, build_suite, check_written
from grader.model import Contest, Event, Program, Report, Result
from grader.plugins import EventPlugin, Plugins
from grader.ranking.standings import standings
from grader.sandbox.choice import NoSandbox, choose_sandbox
from grader.scheduling.dispatch import Dispatcher, Progress
from grader.scheduling.pools import local_pool


class Options(Struct, frozen=True):
    """With `own_code`, the programs are the user's own, so they may run with no sandbox."""

    jobs: int | None = None
    sandbox: str = "auto"
    cache: bool = False
    cold: bool = False
    scheduler: str | None = None
    own_code: bool = False


class Judge(Struct, frozen=True):
    """`host` is None where the jobs run on a cluster."""

    contest: Contest
    plugins: Plugins
    events: Mapping[str, EventPlugin]
    dispatcher: Dispatcher
    host: Host | None

    def suite(self, event: Event) -> Suite:
        plugin = self.events[event.name]
        check_written(event, plugin, self.plugins.comparisons[event.rules.compare])
        return build_suite(event, plugin, self.contest.seed, self.dispatcher)

    def public_suite(self, event: Event) -> Suite:
        public = tuple(case for case in event.cases if not case.hidden)
        return self.suite(replace(event, cases=public, batches=()))

    def judge(
        self, programs: Sequence[tuple[Suite, Program, str | None]], *, evidence: bool = False
    ) -> list[Result]:
        """Results for (suite, program, contestant) triples, all run side by side."""
        jobs = [suite.job(program, evidence=evidence) for suite, program, _ in programs]
        languages = self.plugins.languages
        return [
            make_result(suite, languages[program.language], program, suite.complete(found), who)
            for (suite, program, who), found in zip(
                programs, self.dispatcher.run(jobs), strict=True
            )
        ]

    def report(self, references: Sequence[Result], results: Sequence[Result]) -> Report:
        return Report(
            contest=self.contest,
            sandbox=self.dispatcher.pool.sandbox,
            executed=self.dispatcher.executed,
            cached=self.dispatcher.cached,
            references=tuple(references),
            results=tuple(results),
            standings=standings(results, self.contest.rulings),
        )


@contextmanager
def open_judge(
    contest: Contest,
    plugins: Plugins,
    options: Options,
    notify: Callable[[str], None],
    progress: Progress | None = None,
) -> Iterator[Judge]:
    events = event_plugins(contest)
    with ExitStack() as stack:
        host = cache = None
        if options.scheduler:
            from grader.scheduling.cluster import cluster_pool

            pool = stack.enter_context(
                cluster_pool(options.scheduler, contest, plugins, options.sandbox, options.cold)
            )
        else:
            try:
                sandbox = choose_sandbox(options.sandbox, secrets(contest))
            except NoSandbox:
                if not (options.own_code and options.sandbox == "auto"):
                    raise
                notify("No sandbox works here, so this runs with limits only. See: grade doctor")
                sandbox = choose_sandbox("none", ())
            host = Host(plugins, events, sandbox, options.cold)
            pool = stack.enter_context(local_pool(host, options.jobs or _cores()))
        if options.cache:
            from grader.scheduling.cache import Cache
            from grader.scheduling.fingerprint import fingerprint

            grader = f"{fingerprint(plugins)} cold={options.cold}"
            cache = stack.enter_context(closing(Cache(contest.root, grader, notify)))
        yield Judge(contest, plugins, events, Dispatcher(pool, cache, progress), host)


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
