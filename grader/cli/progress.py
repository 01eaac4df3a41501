"""Opens a `Judge` with a progress bar on stderr, where that is a terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from grader.cli.console import notify
from grader.core.judging.judge import Judge
from grader.core.judging.opening import Options, open_judge
from grader.core.loading import Plugins
from grader.model import Contest


class Bar:
    """It appears with the first case to run, so a fully cached grading never imports rich."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._total = 0

    def expect(self, cases: int) -> None:
        if not self._total:
            from rich import progress
            from rich.console import Console

            bar = progress.Progress(
                "Running cases",
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeElapsedColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                refresh_per_second=4,
            )
            self._bar, self._task = bar, bar.add_task("", total=cases)
            self._stack.enter_context(bar)
        self._total += cases
        self._bar.update(self._task, total=self._total)

    def advance(self, cases: int) -> None:
        self._bar.advance(self._task, cases)


@contextmanager
def judge_with_progress(contest: Contest, plugins: Plugins, options: Options) -> Iterator[Judge]:
    for notice in contest.notices:
        notify(f"Warning: {notice}")
    with ExitStack() as stack:
        bar = Bar(stack) if sys.stderr.isatty() and os.environ.get("TERM") != "dumb" else None
        with open_judge(contest, plugins, options, notify, bar) as judge:
            yield judge
