"""Carries out builds and jobs on this machine, for a pool of threads or for a cluster."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from msgspec.structs import replace

from grader.core.checking.base import Checker
from grader.core.checking.choice import Checkers
from grader.core.checking.forks import ForksDiffer, ForkShortcut
from grader.core.checking.verdicts import judge_case
from grader.core.languages.values import Unavailable, Unsuited
from grader.core.languages.variants import with_variants
from grader.core.loading import Plugins
from grader.core.running.building import Build, build
from grader.core.running.forking import can_fork
from grader.core.running.host import Host
from grader.core.running.messages import our_failure
from grader.core.running.runner import Runner, open_runner
from grader.core.running.script_errors import ScriptErrors
from grader.core.running.tools import tool_rules
from grader.core.running.warm import allows_shortcuts, open_warm_runner
from grader.core.sandbox.base import Sandbox
from grader.core.sandbox.values import NameClash
from grader.core.scheduling.jobs import Job, JobDone
from grader.core.scheduling.shortcut import WarmShortcut
from grader.core.scheduling.stops import NOT_RUN
from grader.core.scheduling.turns import Turns
from grader.model import Case, Outcome, Program, Verdict, failed

_FEWEST_WARM_CASES = 3


class Worker:
    """Builds and judges, for any number of threads. With `jobs`, only that many run a program.

    Or it takes its `turns` with other workers.
    """

    def __init__(
        self,
        plugins: Plugins,
        sandbox: Sandbox,
        cold: bool,
        jobs: int | None,
        *,
        turns: Turns | None = None,
    ) -> None:
        self._turns = turns or Turns(jobs)
        self.host = Host(with_variants(plugins), sandbox, cold)
        self._checkers = Checkers(plugins, self.host.stop)

    def build(self, program: Program) -> Build:
        with self._turns.taken("builds"):
            return build(self.host, program)

    def run(self, job: Job) -> JobDone:
        outcomes: dict[int, Outcome] = {}
        rest, executed, began = NOT_RUN, 0, self._turns.own_clock()
        try:
            for place, outcome, was_run in self._outcomes(job):
                outcomes[place] = outcome
                executed += was_run
        except ForksDiffer:
            done = self.run(replace(job, is_cold=True))
            failures = {at: each for at, each in outcomes.items() if each.verdict.failed}
            every = [failures.get(at, each) for at, each in enumerate(done.outcomes)]
            return done._replace(outcomes=every)  # those were cold already, and get no second try
        except Exception as error:  # one entry's trouble must not stop the others
            rest = our_failure(error)
        every = [outcomes.get(place, rest) for place in range(len(job.cases))]
        return JobDone(every, executed, self._turns.own_clock() - began)

    @contextmanager
    def open(self, job: Job) -> Iterator[Callable[[Case], Outcome]]:
        """A function that judges the job's program on any case, in one sandbox.

        Within it the caller has a turn, which it offers to others before each case. Raises
        Unavailable or SandboxError if the program cannot be run.
        """
        pause, alone = self._turns.lent, self._turns.alone
        with (
            self._validators(job) as validators,
            self._checkers.open(job.rules, validators, pause, answering=job.answering) as checker,
            self._shortcut(job, checker) as shortcut,
            ExitStack() as stack,
        ):

            @cache
            def cold_runner() -> tuple[Runner, ScriptErrors, ForkShortcut | None]:
                runner = stack.enter_context(
                    open_runner(
                        self.host, job.rules, job.program, job.compiled, trusted=job.trusted
                    )
                )
                forks = None
                if _may_take_shortcuts(self.host, job) and not shortcut and can_fork():
                    forks = ForkShortcut(checker, runner, may_retract=bool(job.cases))
                return runner, ScriptErrors(runner, job.sample, has_run=job.has_run), forks

            if not shortcut:
                cold_runner()

            def judge(case: Case) -> Outcome:
                self._turns.offer()
                if shortcut and (confirmed := shortcut.confirm(case)):
                    return confirmed
                (runner, script, forks), evidence = cold_runner(), case.name in job.evidence
                try:
                    outcome = judge_case(
                        checker,
                        runner,
                        case,
                        script,
                        alone,
                        forks,
                        evidence=evidence,
                        is_rerun=evidence and job.is_rerun,
                        answering=job.answering,
                    )
                except (Unsuited, NameClash) as error:  # the contestant chose language and names
                    return replace(failed(Verdict.RUNTIME_ERROR, str(error)), excusable=True)
                except Unavailable as error:
                    return failed(Verdict.UNAVAILABLE, str(error))
                return outcome.with_blobs(self.host.spool.keep)

            with self._turns.taken("answers" if job.answering else "cases"):
                yield judge

    def stop(self) -> None:
        """Have each thread give up its job and clear up its box, as after Ctrl-C."""
        self.host.stop.set()
        self.host.spares.close()

    def close(self) -> None:
        self._checkers.close()

    @contextmanager
    def _shortcut(self, job: Job, checker: Checker) -> Iterator[WarmShortcut | None]:
        if not (
            _may_take_shortcuts(self.host, job)
            and self.host.languages[job.program.language].stays_warm
        ):
            yield None
        else:
            with open_warm_runner(self.host, job.rules, job.program) as runner:
                yield WarmShortcut(checker, runner)

    @contextmanager
    def _validators(self, job: Job) -> Iterator[list[Runner]]:
        """Each has a sandbox of its own, so that answers never enter the entry's."""
        with ExitStack() as stack:
            runners = []
            for program, compiled in zip(job.validators, job.compiled_validators, strict=True):
                assert job.rules.validation
                rules = tool_rules(job.rules.validation)
                runners.append(
                    stack.enter_context(open_runner(self.host, rules, program, compiled))
                )
            yield runners

    def _outcomes(self, job: Job) -> Iterator[tuple[int, Outcome, bool]]:
        """Each with its place, and whether it took a run."""
        ends: dict[str, int] = {}  # the last place that is wanted in each group
        earlier: dict[str, Outcome] = {}
        with self.open(job) as judge:
            for place, case in job.in_running_order():
                if place > ends.get(case.group, place):
                    continue
                known = earlier.get(case.content) if earlier else None
                outcome = known or judge(case)
                if job.rules.by_content:
                    earlier[case.content] = outcome
                yield place, outcome, known is None
                for group in job.stops.ended_by(case, outcome):
                    ends[group] = min(place, ends.get(group, place))
                if outcome.verdict is Verdict.COMPILE_ERROR:
                    return


def _may_take_shortcuts(host: Host, job: Job) -> bool:
    """An output that is to be an answer has nothing to confirm it, so it comes cold."""
    too_few = 0 < len(job.cases) < _FEWEST_WARM_CASES  # with none, they are yet to come
    is_cold = too_few or job.answering or job.is_rerun or job.is_cold
    return allows_shortcuts(host, job.rules) and not is_cold
