"""Runs a case again where its failure may be of the machine's making, and not the program's."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from msgspec.structs import replace

from grader.core.checking.base import Checked, Checker
from grader.core.running.runner import Runner
from grader.core.sandbox.health import is_machine_busy
from grader.core.sandbox.values import Exceeded
from grader.model import Case

Alone = Callable[[], AbstractContextManager[bool]]
"""Within it no other program is run, if what it gives is true."""

_RERUNS_ALONE, _RERUNS = 2, 5  # on a server, the others may not make way in time


def check_fairly(checker: Checker, case: Case, runner: Runner, alone: Alone) -> Checked:
    """The best of a few runs. Programs side by side slow each other, and share memory and disk."""
    checked, runner = _with_enough_heap(checker, case, runner)
    times_alone = 0
    for earlier in range(_RERUNS):
        run, judgement = checked.execution.run, checked.judgement
        met_trouble = run.exceeded is Exceeded.WALL or run.machine_trouble
        has_passed = judgement and judgement.score
        is_close = run.is_narrow_miss and times_alone < _RERUNS_ALONE
        if has_passed or not (is_close or (met_trouble and not earlier)):
            break
        with alone() as is_alone:
            times_alone += is_alone
            checked, runner = _with_enough_heap(checker, case, runner.with_patience())
        if checked.execution.run.exceeded is Exceeded.WALL:
            # Anew, since on a server the others have long been let in, and their load is no excuse.
            with alone() as is_alone:
                return checked if is_alone and is_machine_busy() else _as_idle(checked)
    return checked


def _with_enough_heap(checker: Checker, case: Case, runner: Runner) -> tuple[Checked, Runner]:
    checked = checker.check(case, runner)
    has_passed = checked.judgement and checked.judgement.score
    if not has_passed and (again := runner.with_more_heap(checked.execution.run)):
        return _with_enough_heap(checker, case, again)
    return checked, runner


def _as_idle(checked: Checked) -> Checked:
    """For a program that looked starved with nobody there to starve it."""
    execution = checked.execution
    run = replace(execution.run, exceeded=Exceeded.IDLE)
    return checked._replace(execution=replace(execution, run=run))
