"""Previews a decision on the running contest, and makes it count once it is in its file.

It rests on what was approved, and not on the folder as it is. So it takes no reading of the events,
and an edit that is waiting neither holds it up nor slips in with it.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from grader.commands import Plugins
from grader.errors import GradeError
from grader.files.writing import sole_writer
from grader.grading import NotFinal, Stocktaking, Unsettled, check_final, settings_in
from grader.model import Act, Attempt, signature_of
from grader.plugins.server.live.clock import Clock
from grader.plugins.server.live.decisions.decision import Decision, Situation
from grader.plugins.server.live.editor import Editor
from grader.plugins.server.live.folder import Edit, Rewrite, ServedFolder
from grader.plugins.server.live.live_judge import LiveJudge
from grader.plugins.server.live.proposal import Proposal
from grader.plugins.server.live.steward import Steward
from grader.plugins.server.live.submissions import SubmissionTable, as_sent

Decide = Callable[[Situation], Decision]

_PATIENCE, _BETWEEN_LOOKS = 30, 0.02  # seconds; the first is within a proxy's


class Preview(NamedTuple):
    """`basis` is equal for two previews that promise the same."""

    decision: Decision
    rewrite: Rewrite
    act: Act

    @property
    def basis(self) -> str:
        return signature_of(
            repr((self.decision.rests_on, sorted(self.act.changes.results.items())))
        )


class Clash(Exception):
    """The decision would no longer do what its preview showed."""

    def __init__(self, preview: Preview) -> None:
        self.preview = preview


class _Trial(NamedTuple):
    decision: Decision
    rewrite: Rewrite
    unsettled: Unsettled
    proposal: Proposal
    is_current: Callable[[], bool]


class Deciding:
    """Any thread may ask. Both methods raise GradeError if the decision cannot be made."""

    def __init__(
        self,
        folder: ServedFolder,
        plugins: Plugins,
        judging: LiveJudge,
        table: SubmissionTable,
        clock: Clock,
        editor: Editor,
        steward: Steward,
    ) -> None:
        self._folder, self._plugins, self._judging, self._table = folder, plugins, judging, table
        self._clock, self._editor, self._steward = clock, editor, steward

    def preview(self, decide: Decide) -> Preview:
        return self._previewed(self._tried(decide, time.monotonic() + _PATIENCE))[0]

    def make(self, decide: Decide, basis: str, author: str) -> None:
        """Raises Clash unless it still has the `basis` of the preview that its author saw."""
        deadline = time.monotonic() + _PATIENCE
        while True:
            trial = self._tried(decide, deadline)
            with sole_writer(self._folder.root):  # a roster or an intake may be writing profiles
                if self._steward.perform(partial(self._commit, trial, basis, author)):
                    return

    def _tried(self, decide: Decide, deadline: float) -> _Trial:
        """With a result for each attempt that it makes late, timely or uncounted."""
        trial = None
        while time.monotonic() < deadline:
            if not (trial and trial.is_current()):
                trial = self._trial(decide)
            trial.proposal.recall()
            if trial.proposal.is_complete():
                return trial
            time.sleep(_BETWEEN_LOOKS)
        raise GradeError("the attempts that it touches are still being judged; try again soon")

    def _trial(self, decide: Decide) -> _Trial:
        table = self._table
        with self._editor.writing, table.lock:
            snapshot, contest = self._judging.snapshot, table.contest
            edits, newcomers, sent = table.edits, table.newcomers, table.attempts()
            known = snapshot.unsettled
            decision = decide(Situation(contest, known, self._clock.now()))
            rewrite = self._folder.rewrite(decision.contestant, decision.edited)
            arrived = (as_sent(each.attempt) for each in (*sent, *newcomers))
            attempts: dict[str, Attempt] = {each.program.file: each for each in arrived}
        attempts |= {each.program.file: each for each in known.contest.attempts}
        people, settings = dict(contest.contestants), known.settings
        if decision.contestant:
            people[decision.contestant.id] = decision.contestant
        else:
            settings = settings_in(rewrite.after, rewrite.name)
        handed_in = replace(known.contest, contestants=people, attempts=tuple(attempts.values()))
        unsettled = Unsettled(handed_in, settings)
        edit, revised = Edit((rewrite.name,), (), ()), unsettled.settled(self._plugins)
        proposal = Proposal(snapshot, revised, edit, table, self._judging, lambda: None)

        def is_current() -> bool:
            return (
                table.edits == edits and table.contest is contest and table.newcomers is newcomers
            )

        return _Trial(decision, rewrite, unsettled, proposal, is_current)

    def _previewed(self, trial: _Trial) -> tuple[Preview, Stocktaking]:
        now = self._clock.now()
        try:
            if trial.proposal.contest.final:
                check_final(trial.proposal.report(), now)
        except NotFinal as error:
            advice = "; reopen them first" if self._table.contest.final else ""
            raise GradeError(
                f"the results cannot be final while {error.obstacle}{advice}"
            ) from error
        act, stock = trial.proposal.preview(now)
        return Preview(trial.decision, trial.rewrite, act), stock

    def _commit(self, trial: _Trial, basis: str, author: str) -> bool:
        """Whether it was made, as it is not if the contest has moved on since the trial."""
        proposal, editor = trial.proposal, self._editor
        with editor.writing, self._table.lock:
            if not (trial.is_current() and proposal.is_complete()):
                return False
            self._judging.announcements.take_stock()
            preview, stock = self._previewed(trial)
            if preview.basis != basis:
                raise Clash(preview)
            with proposal.snapshot.recorder.record.database.writing():
                stock.file(replace(preview.act, author=author))
                editor.decided.note(stock.facts, author)
                self._folder.write(trial.rewrite)
            self._folder.accept(self._folder.root / trial.rewrite.name)
            submissions = proposal.submissions()
            proposal.snapshot.revise(proposal.contest, trial.unsettled)
            self._judging.turn_to(proposal.snapshot, submissions, proposal.results)
        editor.follow_decision()
        proposal.snapshot.prepare_pack(preview.act.time)
        return True
