"""Runs a program's cases in one runtime that stays running, as a shortcut that may only confirm.

Whatever does not come out right here is to be run again cold.
"""

import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from msgspec.structs import replace

from grader.core.languages.base import Language
from grader.core.languages.values import Setup, Unsuited
from grader.core.running.host import Host, Startup
from grader.core.running.runner import Execution, Runner
from grader.core.sandbox.box import Box
from grader.core.sandbox.values import CannotStart, Command, NameClash, Run
from grader.core.sandbox.warm import WarmProcess
from grader.model import COMPILER_LIMITS, Artifact, Case, Limits, Program, Rules

# A warm runtime has loaded and compiled what a cold one still must, and collects its garbage at
# other times. So a case that comes anywhere near a limit is left to a cold run.
_TIME_SHARE, _SPACE_SHARE = 1 / 2, 3 / 4
NOT_RUN = Run(stdout=b"", stderr=b"", status=-signal.SIGKILL, seconds=0, memory=0)


def allows_shortcuts(host: Host, rules: Rules) -> bool:
    """Whether an event's cases may start in any way but cold."""
    return not (host.cold or rules.is_interactive or rules.delivery.terminal)


@contextmanager
def open_warm_runner(host: Host, rules: Rules, program: Program) -> Iterator[WarmRunner]:
    """It has a sandbox of its own, so that a cold run can come between two warm ones."""
    language = host.languages[program.language]
    rules = replace(rules, limits=language.limits(rules.limits))
    with host.box_for(program, rules, lean=True) as (box, setup), ExitStack() as running:
        yield WarmRunner(language, setup, box, program, rules.judges_files, running)


class WarmRunner(Runner):
    """For batch cases. One that it cannot run, or cannot vouch for, seems to have been killed.

    `start_seconds` is the CPU time that starting its runtime took.
    """

    def __init__(
        self,
        language: Language,
        setup: Setup,
        box: Box,
        program: Program,
        judges_files: bool,
        running: ExitStack,
    ) -> None:
        super().__init__(language, setup, box, program, Artifact(), Startup(0, 0), judges_files)
        self.start_seconds = self._seconds_of_ended = 0.0
        self._was_refused = False
        self._running = running
        self._process: WarmProcess | None = None
        self._environment: Mapping[str, str] = {}
        self._limits = within_margins(setup.limits)

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.is_running

    def seconds_spent(self) -> float:
        """All of the CPU time that its runtimes have used, within cases and between them."""
        return self._seconds_of_ended + (self._process.seconds() if self._process else 0)

    def run(self, case: Case) -> Execution:
        try:
            run = self._run(case)
        except NameClash, Unsuited:  # a cold run will say so
            run = NOT_RUN
        if not run.ended_well or run.stderr:  # errors are where two hosts differ most
            run = replace(run, status=NOT_RUN.status)
        return self.execution(case, run)

    def _run(self, case: Case) -> Run:
        request = self.language.warm_request(self.setup, case.args)
        if request is None or case.now or self._was_refused:
            return NOT_RUN
        command = self._command(case)
        if not (self.is_running and command.env == self._environment):
            self._start(command)
        run = None
        # A limit that is lower than the cost of starting leaves no margin for loading code.
        if self._process and self.start_seconds <= self.setup.limits.time:
            stdin = self._stage.stdin(case)
            run = self.box.run_warm(self._process, request, command, self._limits, stdin)
        if run is None:
            self._was_refused = True
            self._stop()
            return NOT_RUN
        if run.exceeded:  # its peak of memory would count against every later case
            self._stop()
        return run

    def _start(self, first: Command) -> None:
        self._stop()
        host = self.language.warm_host(self.setup)
        host = replace(host, env={**first.env, **host.env})
        limits = replace(self._limits, time=COMPILER_LIMITS.time, memory=COMPILER_LIMITS.memory)
        with suppress(CannotStart):  # a cold run will tell why
            self._process = self._running.enter_context(self.box.keep_warm(host, limits))
        self._environment = first.env
        if self._process:
            self.start_seconds = self._process.seconds()

    def _stop(self) -> None:
        self._seconds_of_ended = self.seconds_spent()
        self._running.close()
        self._process = None


def within_margins(limits: Limits) -> Limits:
    return replace(
        limits,
        time=limits.time * _TIME_SHARE,
        memory=limits.memory * _SPACE_SHARE,
        disk=limits.disk * _SPACE_SHARE,
    )
