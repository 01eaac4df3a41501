"""A recordset's rows, the view of them that its order and filter give, and the place in that."""

from bisect import bisect_right
from functools import cmp_to_key, partial

from .columns import Column, Row
from .criteria import Test
from .faults import Fault


class Table:
    """The rows behind a recordset.

    `position` is -1 before the view's first row, and the view's length after its last.
    """

    def __init__(self) -> None:
        self.columns: list[Column] = []
        self.is_open = False
        self.view: list[Row] = []
        self.position = 0
        self.current: Row | None = None  # a deleted row stays current until the next move
        self._rows: list[Row] = []
        self._order: list[tuple[Column, bool]] = []
        self._filter: Test | None = None
        self._edited: Row | None = None

    def require_open(self) -> None:
        if not self.is_open:
            raise Fault.CLOSED.error()

    def row(self) -> Row:
        self.require_open()
        if self.current is None:
            raise Fault.NO_RECORD.error()
        if self.current.is_deleted:
            raise Fault.DELETED.error()
        return self.current

    def edited_row(self) -> Row:
        self._edited = self.row()
        return self._edited

    def add_row(self) -> None:
        self.save()
        self._rows.append(Row(len(self._rows) + 1))
        self.view.append(self._rows[-1])
        self.go_to(len(self.view) - 1)
        self.edited_row()

    def delete_row(self) -> None:
        self.row().is_deleted, self._edited = True, None
        del self.view[self.position]

    def save(self) -> None:
        """Let a row that has been changed take its place in the order."""
        self.require_open()
        row, self._edited = self._edited, None
        if row and self._order:
            del self.view[self.position]
            key = cmp_to_key(self._compare)
            self.position = bisect_right(self.view, key(row), key=key)
            self.view.insert(self.position, row)

    def go_to(self, position: int) -> None:
        self.position = max(-1, min(position, len(self.view)))
        self.current = self.view[self.position] if 0 <= self.position < len(self.view) else None

    def move(self, rows: int) -> None:
        self.save()
        is_at_that_end = self.current is None and (self.position < 0) == (rows < 0)
        if is_at_that_end or not (self.view or self.current):
            raise Fault.NO_RECORD.error()
        # The row after a deleted one has already taken its place.
        is_on_deleted = self.current is not None and self.current.is_deleted
        self.go_to(self.position + rows - (is_on_deleted and rows > 0))

    def set_order(self, order: list[tuple[Column, bool]]) -> None:
        self._order = order
        self._refresh()

    def set_filter(self, test: Test | None) -> None:
        self._filter = test
        self._refresh()

    def _refresh(self) -> None:
        self._edited = None
        rows = [row for row in self._rows if not row.is_deleted]
        self.view = list(filter(self._filter, rows))
        for column, descends in reversed(self._order):
            self.view.sort(key=partial(Row.sorting_key, column=column), reverse=descends)
        self.go_to(0)

    def _compare(self, first: Row, second: Row) -> int:
        for column, descends in self._order:
            one, other = first.sorting_key(column), second.sorting_key(column)
            if one != other:
                return -1 if (one < other) != descends else 1
        return first.number - second.number
