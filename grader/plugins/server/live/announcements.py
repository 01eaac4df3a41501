"""Keeps the record's note of what has been announced up to date, for edits to be compared with."""

from collections.abc import Callable, Iterable

from grader.grading import Stocktaking, act_effect, announce
from grader.plugins.server.live.snapshots import Snapshots
from grader.plugins.server.live.submissions import Submission, SubmissionTable


class Announcements:
    def __init__(
        self, table: SubmissionTable, snapshots: Snapshots, notify: Callable[[str], None]
    ) -> None:
        self._table, self._snapshots, self._notify = table, snapshots, notify
        self._told: list[Submission] = []
        self._backlog: set[Submission] = set()

    def expect(self, backlog: Iterable[Submission]) -> None:
        """These lacked a result at the start. Once they all have one, stock is taken again."""
        self._backlog = set(backlog)

    def add(self, submission: Submission) -> None:
        """Its outcomes are on disk already, so this can wait for the next `file`."""
        with self._table.lock:
            self._told.append(submission)

    def file(self) -> None:
        with self._table.lock:
            told, self._told = self._told, []
            results = [result for each in told if (result := self._table.result(each))]
            had_backlog = bool(self._backlog)
            self._backlog.difference_update(told)
            if had_backlog and not self._backlog:
                self.take_stock()
        announce(self._snapshots.running.recorder.record, results)

    def take_stock(self) -> None:
        """Log whatever an edit has changed that was made while no server ran."""
        stock = Stocktaking(self._table.unranked_report(), self._snapshots.running.recorder)
        stock.file(edit := stock.edit)
        if edit:
            self._notify(f"The folder was edited while no server ran. {act_effect(edit)}")
