"""Runs a program's cases as forks of one started process, in the box of its cold runs.

That pays only for cases which are short, so it gives up on any that is not, or that comes anywhere
near a limit. `checking/forks.py` decides what such a run counts for.
"""

import signal
from pathlib import Path

from msgspec.structs import replace

from grader.core.running.runner import Execution, Runner
from grader.core.running.warm import within_margins
from grader.core.sandbox.forking import ForkServer, wait4_number
from grader.core.sandbox.inside import fork_server
from grader.core.sandbox.values import Command, Exceeded, Run
from grader.model import Case, Rules

GIVEN_UP = Run(
    stdout=b"", stderr=b"", status=-signal.SIGKILL, seconds=0, memory=0, exceeded=Exceeded.WALL
)
_QUICK_START = 0.01  # seconds; beside a slower one, the supervisor's own fork is not noticed
_PATIENCE, _STARTS_OF_PATIENCE = 0.1, 10  # how long a case may take: seconds, and cold starts
_LARGEST_INPUT = 64 << 10  # a case with more is unlikely to be short


def may_fork(cold: Runner, rules: Rules) -> bool:
    talks = rules.is_interactive or rules.delivery.terminal
    return not (talks or cold.setup.cold) and wait4_number() is not None


class ForkRunner(Runner):
    """A case that it cannot run, or cannot vouch for, gives the run `GIVEN_UP`."""

    def __init__(self, cold: Runner) -> None:
        vars(self).update(vars(cold))
        self._server: ForkServer | None = None
        self._served: object = None
        self._is_forking = False
        self._limits = within_margins(self.setup.limits)
        patience = _PATIENCE + _STARTS_OF_PATIENCE * self.startup.seconds
        self._seconds = min(patience, self._limits.time)

    def suits(self, case: Case) -> bool:
        return not case.now and case.input_size <= _LARGEST_INPUT

    def run(self, case: Case) -> Execution:
        command = self._command(case)
        argv = command.argv[: len(command.argv) - len(case.args)]
        if self._served != (argv, command.env) or not (self._server and self._server.is_running):
            self._start(replace(command, argv=argv))
        run, server, stdin = None, self._server, self.stdin(case)
        if server:
            run = self._box.run_forked(
                server, command, case.args, stdin, self._limits, self._seconds
            )
        if run is None or run.exceeded or run.machine_trouble:
            self._box.serving.close()
            return self.execution(case, GIVEN_UP)
        if self._is_forking:  # every run's time is taken to include a start
            run = replace(run, seconds=run.seconds + self.startup.seconds)
        return self.execution(case, run)

    def _start(self, cold: Command) -> None:
        command = cold if cold.forked else self._warm_command(cold)
        self._is_forking = cold.forked or bool(command and self.language.fork_server)
        self._server = None
        if command or self.startup.seconds < _QUICK_START:
            self._server = self._box.serve_forks(command or cold, self._limits, self._is_forking)
        self._served = cold.argv, cold.env

    def _warm_command(self, cold: Command) -> Command | None:
        language, folder = self.language, ""
        if language.fork_server:
            folder = self._box.place_code([language.fork_server, Path(fork_server.__file__)])
        return language.warm_command(self.setup, cold, folder)
