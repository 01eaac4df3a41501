"""An edit that does not count yet, and what it would change."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from grader.errors import GradeError
from grader.files.reading import is_litter
from grader.grading import Owner, Stocktaking, acting_for, changes_between, with_standings
from grader.model import Act, ActKind, Contest, Report, Result
from grader.model.access import released_events
from grader.plugins.server.live.folder import Edit
from grader.plugins.server.live.live_judge import LiveJudge
from grader.plugins.server.live.reveals import reveals
from grader.plugins.server.live.snapshot import Snapshot
from grader.plugins.server.live.submissions import (
    Submission,
    SubmissionTable,
    as_placed_in,
    report_of,
)


class Proposal:
    """Tries the attempts that the edit touches on its `snapshot`, and tells nobody how they do.

    `contest` is the snapshot's own, or what a decision of the jury's makes of the one that runs.
    `progress` is called as each result comes.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        contest: Contest,
        edit: Edit,
        table: SubmissionTable,
        judging: LiveJudge,
        progress: Callable[[], None],
    ) -> None:
        self.id, self.snapshot, self.edit = secrets.token_hex(8), snapshot, edit
        self.contest = contest
        self._table, self._judging, self._progress = table, judging, progress
        self._running = running = judging.snapshot
        self._touched = {
            each for each in snapshot.suites if not snapshot.judges_alike(running, each)
        }
        self._read = [Submission.of(attempt) for attempt in contest.attempts]
        self._newcomers: dict[Submission, Submission | None] = {}
        self._asked: set[Submission] = set()
        self.results: dict[Submission, Result] = {}
        self._references: Sequence[Result] | None = None
        judging.try_out_references(snapshot, self._touched, self._take_references)

    @property
    def unjudged(self) -> int:
        """The programs that have been asked for, and whose results are still to come."""
        return len(self._asked) - len(self.results) + (self._references is None)

    def submissions(self) -> list[Submission]:
        """All that there would be. One that the edit leaves alone is the table's own."""
        table = self._table
        with table.lock:
            contest = table.with_new_people(self.contest)
            newcomers = (self._placed_again(each, contest) for each in table.newcomers)
            found = {each.id: each for each in newcomers if each}
            for place, each in enumerate(self._read):
                known = table.attempt(each.id)
                if known and (known is each or known.attempt == each.attempt):
                    self._read[place] = each = known
                found[each.id] = each
        return list(found.values())

    def recall(self) -> None:
        """Take the results that are on record, so that they need not wait in the queue."""
        with self._table.lock:
            asked = self._asked - self.results.keys()
            wanted = [
                each for each in self.submissions() if each in asked or self._needs_a_try(each)
            ]
        with acting_for(Owner()):
            recalled = list(self.snapshot.recorder.recall([each.attempt for each in wanted]))
        for each, result in zip(wanted, recalled, strict=True):
            if result:
                self._asked.add(each)
                self._take(each, result)

    def is_complete(self) -> bool:
        """Whether every attempt with a verdict has been tried. Any other is now asked for."""
        with self._table.lock:
            for each in filter(self._needs_a_try, self.submissions()):
                self._asked.add(each)
                self._judging.try_out(self.snapshot, each, partial(self._take, each))
            return not self.unjudged

    def report(self) -> Report:
        """As it would be, with no standings."""
        with self._table.lock:
            tried = [(s.attempt, self.results.get(s) or s.result) for s in self.submissions()]
            contest = self._table.with_new_people(self.contest)
        return report_of(contest, self.snapshot.judge.sandbox, tried)

    def preview(self, time: datetime) -> tuple[Act, Stocktaking]:
        with self._table.lock:
            before, after = self._table.unranked_report(), self.report()
        stock = Stocktaking(after, self.snapshot.recorder)
        cautions = [*reveals(before.contest, after.contest, time), *self._doubts(time)]
        changes = changes_between(before, after)
        try:
            after = with_standings(after)
        except GradeError as error:
            cautions.append(f"The standings could not be shown: {error}")
        else:
            with suppress(GradeError):  # the ranking that runs is broken, and has told no rank
                changes = changes_between(with_standings(before), after)
        act = replace(
            stock.edit or Act(kind=ActKind.EDIT),
            time=time,
            files=self.edit.files,
            cautions=tuple(cautions),
            changes=changes,
        )
        return act, stock

    def _placed_again(self, newcomer: Submission, contest: Contest) -> Submission | None:
        """It came after the folder was read, and was timed by the contest that runs."""
        if newcomer not in self._newcomers:
            attempt = as_placed_in(contest, newcomer.attempt)
            again = Submission.of(attempt, newcomer.address) if attempt else None
            self._newcomers[newcomer] = newcomer if attempt == newcomer.attempt else again
        return self._newcomers[newcomer]

    def _needs_a_try(self, submission: Submission) -> bool:
        if submission in self._asked:
            return False
        if submission is not (known := self._table.attempt(submission.id)):
            return (
                not known
                or bool(known.result)
                or known.attempt.program != submission.attempt.program
            )
        if not (result := submission.result) or (result.undecided and not self.edit.files):
            return False  # it has no verdict to lose, and is judged afterwards
        return submission.attempt.event in self._touched

    def _take(self, submission: Submission, result: Result) -> None:
        with self._table.lock:
            self.results[submission] = result
        if not self.unjudged:
            self._progress()

    def _take_references(self, results: Sequence[Result]) -> None:
        self._references = results
        self._progress()

    def _doubts(self, time: datetime) -> Iterator[str]:
        """A half-copied file may change no verdict so far, and still give the next a wrong one."""
        for file in self.edit.cut_short:
            yield f"{file} has lost its end, so it may be half copied."
        for who in self.contest.clocks_in_doubt:
            if who not in self._running.contest.clocks_in_doubt:
                name = self.contest.name_of(who)
                yield f"The profile of {name} has a fault, which may hide their extra time."
        entered = {each.attempt.event for each in self._table.attempts()}
        for name in sorted(entered & self.contest.events.keys() & self._running.suites.keys()):
            before, after = (c.events[name].rules for c in (self._running.contest, self.contest))
            if before.objective != after.objective:  # even if today's points stay as they are
                yield f"The objective of {name} becomes {after.objective or 'none'}."
        for event in self.snapshot.derived if self.snapshot is not self._running else ():
            seconds = event.rules.limits.time
            yield f"It fixes the time limit of {event.name} at {seconds:g} s; is all of it there?"
        if not (touched := self._touched & released_events(self.contest, time).keys()):
            return
        for file in self.edit.removed:
            if not is_litter(file.rpartition("/")[2].lower()):
                yield f"{file} is gone."
        for name in sorted(touched & self._running.suites.keys()):
            was, now = (len(each.suites[name].cases) for each in (self._running, self.snapshot))
            if now < was:
                yield f"{name} has fewer cases: {now:,}, where it had {was:,}."
        failed = {each.file for each in self._table.references if each.reference_failures()}
        for each in self._references or ():
            if each.reference_failures() and each.file not in failed:
                yield f"The reference {each.file} would fail."


def is_harmless(act: Act) -> bool:
    return not (act.cautions or act.changes.results or act.changes.places)
