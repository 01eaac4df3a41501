"""Keeps the record's note of what has been announced up to date, for edits to be compared with."""

from collections.abc import Callable, Iterable

from grader.grading import Stocktaking, act_effect, announce, as_ruled
from grader.model import Result
from grader.plugins.server.live.snapshots import Snapshots
from grader.plugins.server.live.submissions import Submission, SubmissionTable


class Announcements:
    def __init__(
        self, table: SubmissionTable, snapshots: Snapshots, notify: Callable[[str], None]
    ) -> None:
        self._table, self._snapshots, self._notify = table, snapshots, notify
        self._backlog: set[Submission] = set()

    def expect(self, backlog: Iterable[Submission]) -> None:
        """These lacked a result at the start. Once they all have one, stock is taken again."""
        self._backlog = set(backlog)

    def add(self, submission: Submission, result: Result) -> None:
        """Call it before the result is told. One of the backlog keeps any verdict that it had."""
        record = self._snapshots.running.recorder.record
        ruled = as_ruled([result], self._table.contest)
        announce(record, ruled, replacing=submission not in self._backlog)

    def finish_backlog(self) -> None:
        if self._backlog and all(each.result for each in self._backlog):
            with self._table.lock:
                self.take_stock()
                self._backlog = set()

    def restate(self) -> None:
        """If the record has lost some outcomes, any verdict that then changes is still listed."""
        results = (each for each in self._table.unranked_report().results if not each.pending)
        announce(self._snapshots.running.recorder.record, results, replacing=True)

    def take_stock(self) -> None:
        """Log whatever an edit has changed that was made while no server ran."""
        stock = Stocktaking(self._table.unranked_report(), self._snapshots.running.recorder)
        stock.file(edit := stock.edit)
        if edit and edit.changes.results:
            self._notify(f"The folder was edited while no server ran. {act_effect(edit)}")
