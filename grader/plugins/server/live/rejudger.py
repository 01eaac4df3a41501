"""Runs attempts afresh when the jury asks, at the back of the queue. Its preview then waits."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Lock

from msgspec.structs import replace

from grader.commands import Plugins
from grader.errors import GradeError, Stopped
from grader.grading import (
    Deriving,
    Judge,
    Options,
    Urgency,
    open_judge,
    rejudging,
    untimely,
    with_standings,
)
from grader.model import ActKind, Attempt, Waiting
from grader.plugins.server.live.live_judge import LiveJudge
from grader.plugins.server.live.submissions import SubmissionTable
from grader.text import plural

_OWNER = "/rejudge"  # no account can have this name
_ONE_AT_A_TIME = "another rejudge is waiting on the Jury page; apply or discard that first"


@dataclass
class Rejudge:
    attempts: Sequence[Attempt]
    chosen_by: str
    author: str
    id: str
    judge: Judge | None = None
    is_cancelled: bool = False


class Rejudger:
    """There is one at a time, so no judge's replaces another's. `error` ended the last one."""

    def __init__(
        self,
        judging: LiveJudge,
        table: SubmissionTable,
        plugins: Plugins,
        options: Options,
        notify: Callable[[str], None],
    ) -> None:
        self._judging, self._table, self._plugins, self._notify = judging, table, plugins, notify
        assert options.record
        assert options.shared
        self._options, self._record, self._scheduler = options, options.record, options.shared
        self._lock = Lock()
        self.running: Rejudge | None = None
        self.error = ""

    def start(self, attempts: Sequence[Attempt], chosen_by: str, author: str) -> None:
        """Raises GradeError if it cannot."""
        if not (timely := [each for each in attempts if not untimely(each)]):
            raise GradeError("none of those attempts came on time, so there is nothing to run")
        with self._lock:
            if self.running:
                raise GradeError(f"a rejudge by {self.running.author} is running; wait for that")
            if self._record.log.waiting(ActKind.REJUDGE):
                raise GradeError(_ONE_AT_A_TIME)
            self.running, self.error = Rejudge(timely, chosen_by, author, secrets.token_hex(8)), ""
            self._scheduler.add(_OWNER, Urgency.REJUDGING, partial(self._work, self.running))

    def cancel(self, identity: str | None = None) -> None:
        """The one with this id, or else any."""
        with self._lock:
            if (rejudge := self.running) and identity in (None, rejudge.id):
                rejudge.is_cancelled, self.running = True, None
                if rejudge.judge:
                    rejudge.judge.close()

    def _work(self, rejudge: Rejudge) -> None:
        error = ""
        try:
            self._run(rejudge)
        except (Exception, Stopped) as cause:
            error = str(cause) or repr(cause)
        with self._lock:
            if not rejudge.is_cancelled:
                self.running, self.error = None, error

    def _run(self, rejudge: Rejudge) -> None:
        afresh = replace(self._options, rejudge=rejudge.id, deriving=Deriving.PUT_OFF)
        with (
            self._judging.snapshots.using() as snapshot,
            open_judge(snapshot.contest, self._plugins, afresh, self._notify) as judge,
        ):
            rejudge.judge = judge
            if rejudge.is_cancelled:
                return
            assert judge.recorder
            judge.suites()
            proposed, unjudged = rejudging.rerun(judge, judge.recorder, rejudge.attempts)
        if not proposed:
            raise GradeError("none of those attempts can be judged here")
        with self._judging.snapshots.using() as snapshot:
            before = with_standings(self._table.unranked_report())
            results = rejudging.rejudged(snapshot.recorder, before.contest.attempts, proposed)
        after = rejudging.with_results(before, results)
        count = len(rejudge.attempts) - len(unjudged)
        act = rejudging.preview(after, count, rejudge.chosen_by, rejudge.author)
        if unjudged:
            left = f"No new verdict could be had for {plural(len(unjudged), 'other attempt')}."
            act = replace(act, cautions=(left,))
        with self._lock, self._record.database.writing():
            if self._record.log.waiting(ActKind.REJUDGE):  # one from a terminal
                raise GradeError(_ONE_AT_A_TIME)
            if not rejudge.is_cancelled:
                rejudging.propose(self._record, proposed, Waiting(rejudge.id, act))
