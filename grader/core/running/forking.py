"""Runs a program's cases as children of a fork server, in the box of its cold runs.

That pays only for cases which are short, so it gives up on any that is not, or that comes anywhere
near a limit. `checking/forks.py` decides what such a run counts for.
"""

from pathlib import Path

from msgspec.structs import replace

from grader.core.running.runner import Runner
from grader.core.running.warm import NOT_RUN, within_margins
from grader.core.sandbox.forking import ForkServer, wait4_number
from grader.core.sandbox.inside import fork_server
from grader.core.sandbox.values import Command, Exceeded, Run
from grader.model import Case

NEAR_A_LIMIT = replace(NOT_RUN, exceeded=Exceeded.WALL)
_QUICK_START = 0.01  # seconds; beside a slower one, the supervisor's own fork is not noticed
_PATIENCE, _STARTS_OF_PATIENCE = 0.2, 10  # how long a first case may take: seconds, and cold starts
_LARGEST_INPUT = 64 << 10  # a case with more is unlikely to be short


def can_fork() -> bool:
    return wait4_number() is not None


def suits_a_fork(case: Case) -> bool:
    return not case.now and case.input_size <= _LARGEST_INPUT


def forking(cold: Runner) -> Runner:
    """A runner whose run is `NOT_RUN` or `NEAR_A_LIMIT` for a case that it cannot vouch for."""
    return cold.running_by(_Forks(cold).run)


class _Forks:
    def __init__(self, cold: Runner) -> None:
        self._cold, self._box, self._startup = cold, cold.box, cold.startup.seconds
        self._server: ForkServer | None = None
        self._served: object = None
        self._spares_the_start = False
        self._limits = within_margins(cold.setup.limits)
        self._patience = _PATIENCE + _STARTS_OF_PATIENCE * self._startup

    def run(self, command: Command, case: Case) -> Run:
        argv = command.argv[: len(command.argv) - len(case.args)]
        if self._served != (argv, command.env) or not (self._server and self._server.is_running):
            self._server = self._start(replace(command, argv=argv), case)
            self._served = argv, command.env
        run, server, stdin = None, self._server, self._cold.stdin(case)
        if server:
            limits, seconds = self._limits, min(self._patience, self._limits.time)
            run = self._box.run_forked(server, command, case.args, stdin, limits, seconds)
        if run is None or run.exceeded or run.machine_trouble:
            exceeded = run.exceeded if run else server and server.exceeded
            self._box.serving.close()
            return NEAR_A_LIMIT if exceeded else NOT_RUN
        if not self._spares_the_start:
            return run
        self._patience += self._startup  # what it has saved, it may risk
        return replace(run, seconds=run.seconds + self._startup)  # as a cold run's includes that

    def _start(self, cold: Command, case: Case) -> ForkServer | None:
        warm = None if cold.forked else self._warm_command(cold, case)
        self._spares_the_start = cold.forked or bool(warm and self._cold.language.fork_server)
        if not (warm or cold.forked or self._startup < _QUICK_START):
            return None
        command = warm or Command(cold.argv, cold.env, forked=cold.forked)
        return self._box.serve_forks(command, self._limits, self._spares_the_start)

    def _warm_command(self, cold: Command, case: Case) -> Command | None:
        language, folder = self._cold.language, ""
        if language.fork_server:
            folder = self._box.place_code([language.fork_server, Path(fork_server.__file__)])
        return language.warm_command(self._cold.setup_for(case), cold, folder)
