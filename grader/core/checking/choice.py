"""Picks the checker that an event's rules call for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Lock
from typing import TYPE_CHECKING

from grader.core.checking.base import (
    Answering,
    Checker,
    ComparisonChecker,
    Pause,
    WithheldChecker,
)
from grader.core.checking.lenient import LenientComparison
from grader.core.loading import Plugins
from grader.core.running.runner import Runner
from grader.core.sandbox.resources import usable_cores
from grader.model import Rules

if TYPE_CHECKING:
    from grader.core.checking.hooks.process import HookProcess


class Checkers:
    """Makes checkers, and keeps the processes in which authors' code runs: one for each job."""

    def __init__(self, plugins: Plugins, stop: Event) -> None:
        self._plugins, self._stop = plugins, stop
        self._idle: list[HookProcess] = []
        self._most_idle = 2 * usable_cores() + 4  # a rush on a server may leave many more
        self._lock = Lock()

    @contextmanager
    def open(
        self, rules: Rules, tools: Sequence[Runner], pause: Pause, *, answering: bool = False
    ) -> Iterator[Checker]:
        """With `answering`, any output is right, since it is to be the answer."""
        if rules.withheld:
            yield WithheldChecker(rules)
        elif rules.checker:
            own = self._plugins.checkers[rules.checker](rules, tools)
            yield Answering(own) if answering else own
        else:
            with self._open_own(rules, pause, answering) as checker:
                yield checker

    @contextmanager
    def _open_own(self, rules: Rules, pause: Pause, answering: bool) -> Iterator[Checker]:
        """One that rests on a comparison or a plugin."""
        checker: Checker = Answering(Checker(rules))
        hooks, judged_by_author = rules.hooks, False
        if not answering:
            compare = self._plugins.comparisons[rules.compare]
            checker = ComparisonChecker(rules, compare)
            judged_by_author = "grader_judge" in hooks or not isinstance(compare, LenientComparison)
        if not judged_by_author and "grader_interact" not in hooks:
            yield checker
            return
        # Most events need none of this, and multiprocessing takes 12 ms to import.
        from grader.core.checking.hooks.checkers import DialogueChecker, JudgeHookChecker
        from grader.core.checking.hooks.process import HookProcess

        with self._lock:
            process = self._idle.pop() if self._idle else HookProcess(self._stop)
        if judged_by_author:
            checker = JudgeHookChecker(process, rules, pause)
        process.get_ready()
        try:
            talks = "grader_interact" in hooks
            yield DialogueChecker(process, rules, otherwise=checker) if talks else checker
        finally:
            process.drop_question()
            with self._lock:
                self._idle.append(process)
                surplus = self._idle.pop(0) if len(self._idle) > self._most_idle else None
            if surplus:
                surplus.close()

    def close(self) -> None:
        """Once every job has ended."""
        with self._lock:
            for process in self._idle:
                process.hang_up()
            for process in self._idle:
                process.close()
