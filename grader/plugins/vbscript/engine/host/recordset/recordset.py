"""The `Recordset` object itself."""

from ...errors import Unsupported
from ...library.checks import within
from ...values.arrays import Array
from ...values.conversions import to_int, to_string
from ...values.native import NativeObject, Stored, constant, member, setter
from ...values.objects import NOTHING
from ...values.subtypes import MISSING, NULL, Arguments, Long, Value
from .criteria import parse_criteria, parse_order
from .faults import Fault
from .fields import Fields
from .table import Table

# With no database these change nothing, so they are only remembered.
_SETTINGS = {"cursorlocation": 3, "cursortype": 3, "locktype": 4, "cachesize": 1, "maxrecords": 0}
_AT_BOF, _AT_EOF = -2, -3
_A_DATABASE = "a Recordset with a database or a file behind it"


class Recordset(NativeObject):
    type_name = "Recordset"
    lacks = (
        *("AbsolutePage", "CancelBatch", "CancelUpdate", "Clone", "Collect", "CompareBookmarks"),
        *("EditMode", "Index", "NextRecordset", "PageCount", "PageSize", "Properties", "Requery"),
        *("Resync", "Save", "Seek", "Source", "Status", "Supports"),
    )

    active_connection = constant(NOTHING)
    sort = Stored()

    def __init__(self) -> None:
        self._table = Table()
        self._sort = self._filter = ""
        self._settings = dict(_SETTINGS)

    def invoke(self, name: str, arguments: Arguments) -> Value:
        if name in self._settings:
            return Long(self._settings[name])
        return super().invoke(name or "fields", arguments)

    def assign(self, name: str, arguments: Arguments, value: Value, with_set: bool) -> None:
        if name in self._settings:
            self._settings[name] = to_int(value)
        elif name == "activeconnection":  # with `Set` or without
            _refuse_connection(value)
        else:
            super().assign(name or "fields", arguments, value, with_set)

    @member
    def fields(self) -> Fields:
        return Fields(self._table)

    @member
    def open(self, source: Value = "", connection: Value = NOTHING, *options: Value) -> None:
        if source or not self._table.columns:
            raise Unsupported(_A_DATABASE)
        _refuse_connection(connection)
        if self._table.is_open:
            raise Fault.OPEN.error()
        self._table.is_open = True
        self.set_sort(self._sort)

    @member
    def close(self) -> None:
        self._table.require_open()
        self._table, self._sort, self._filter = Table(), "", ""

    @member
    def state(self) -> Long:
        return Long(self._table.is_open)

    @member
    def add_new(self, names: Value = MISSING, values: Value = MISSING) -> None:
        self._table.add_row()
        if names is not MISSING:
            self.update(names, values)

    @member
    def update(self, names: Value = MISSING, values: Value = MISSING) -> None:
        if isinstance(names, Array):
            if not isinstance(values, Array) or len(names.items) != len(values.items):
                raise Fault.BAD_ARGUMENT.error()
            for name, value in zip(names.items, values.items, strict=True):
                self.fields().item(name).set_value(value)
        elif names is not MISSING:
            self.fields().item(names).set_value(values)
        self._table.save()

    @member
    def update_batch(self, affected: Value = 0) -> None:
        self._table.save()

    @member
    def delete(self, affected: Value = 1) -> None:
        self._table.delete_row()

    @member
    def record_count(self) -> Long:
        self._table.require_open()
        return Long(len(self._table.view))

    @member
    def bof(self) -> bool:
        return self._is_off_the_rows() and (self._table.position < 0 or not self._table.view)

    @member
    def eof(self) -> bool:
        return self._is_off_the_rows() and (self._table.position >= 0 or not self._table.view)

    @member
    def move(self, rows: Value, start: Value = 0) -> None:
        self._go_to_start(start)
        self._table.move(to_int(rows))

    @member
    def move_next(self) -> None:
        self._table.move(1)

    @member
    def move_previous(self) -> None:
        self._table.move(-1)

    @member
    def move_first(self) -> None:
        self._table.save()
        self._table.go_to(0)

    @member
    def move_last(self) -> None:
        self._table.save()
        self._table.go_to(len(self._table.view) - 1)

    @member
    def absolute_position(self) -> Long:
        if self._is_off_the_rows():
            return Long(_AT_EOF if self.eof() else _AT_BOF)
        return Long(self._table.position + 1)

    @setter
    def set_absolute_position(self, position: Value) -> None:
        self._table.save()
        self._table.go_to(to_int(position) - 1)

    @member
    def bookmark(self) -> float:
        return float(self._table.row().number)

    @setter
    def set_bookmark(self, bookmark: Value) -> None:
        self._table.save()
        numbers = [row.number for row in self._table.view]
        if bookmark not in numbers:
            raise Fault.BAD_ARGUMENT.error()
        self._table.go_to(numbers.index(bookmark))

    @setter
    def set_sort(self, text: Value) -> None:
        self._table.set_order(parse_order(to_string(text), self._table.columns))
        self._sort = to_string(text)

    @member
    def filter(self) -> Value:
        return self._filter or Long(0)

    @setter
    def set_filter(self, criteria: Value) -> None:
        if isinstance(criteria, Array):
            raise Unsupported("a Filter of bookmarks")
        text = criteria.strip() if isinstance(criteria, str) else ""
        self._table.set_filter(parse_criteria(text, self._table.columns) if text else None)
        self._filter = text

    @member
    def find(
        self, criteria: Value, skip: Value = 0, direction: Value = 1, start: Value = 0
    ) -> None:
        """It stops at the first match from the current row on, or else at that end."""
        table, step = self._table, -1 if to_int(direction) < 0 else 1
        test = parse_criteria(to_string(criteria), table.columns)
        self._go_to_start(start)
        table.go_to(table.position + step * to_int(skip))
        while table.current and not test(table.current):
            table.go_to(table.position + step)

    @member
    def get_rows(self, count: Value = -1) -> Array:
        """By field, and then by row."""
        rows = self._take_rows(count)
        values = [value for row in rows for value in row]
        return Array(values, (len(self._table.columns), len(rows)))

    @member
    def get_string(
        self,
        form: Value = 2,
        count: Value = -1,
        between: Value = "\t",
        after: Value = "\r",
        for_null: Value = "",
    ) -> str:
        lines = []
        for row in self._take_rows(count):
            texts = [to_string(for_null if value is NULL else value) for value in row]
            lines.append(to_string(between).join(texts) + to_string(after))
        return "".join(lines)

    def _go_to_start(self, start: Value) -> None:
        """A bookmark, or one of ADO's numbers for the current, the first and the last row."""
        if type(start) is float:
            self.set_bookmark(start)
        else:
            (self._table.save, self.move_first, self.move_last)[within(start, 0, 2)]()

    def _take_rows(self, count: Value) -> list[list[Value]]:
        table, most = self._table, -1 if count is None else to_int(count)
        table.save()
        table.row()  # it fails unless there is a current row
        end = table.position + most if most >= 0 else None
        rows = table.view[table.position : end]
        table.go_to(table.position + len(rows))
        return [[row.values.get(column, NULL) for column in table.columns] for row in rows]

    def _is_off_the_rows(self) -> bool:
        self._table.require_open()
        return self._table.current is None


def _refuse_connection(connection: Value) -> None:
    if connection not in (NOTHING, None, ""):
        raise Unsupported(_A_DATABASE)
