"""`Fields` and `Field`: the columns, as they are in the current row."""

from collections.abc import Iterator

from ...values.conversions import to_int, to_string
from ...values.native import NativeObject, member, setter
from ...values.objects import default_value
from ...values.subtypes import NULL, Long, Value
from .columns import Column, find_column
from .faults import Fault
from .table import Table


class Field(NativeObject):
    type_name = "Field"
    default = "value"
    lacks = (
        *("ActualSize", "AppendChunk", "Attributes", "GetChunk", "NumericScale", "OriginalValue"),
        *("Precision", "Properties", "Status", "UnderlyingValue"),
    )

    def __init__(self, table: Table, column: Column) -> None:
        self._table, self._column = table, column

    @member
    def value(self) -> Value:
        return self._table.row().values.get(self._column, NULL)

    @setter
    def set_value(self, value: Value) -> None:
        self._table.edited_row().values[self._column] = self._column.stored(value)

    @member
    def name(self) -> str:
        return self._column.name

    @member
    def type(self) -> Long:
        return Long(self._column.kind)

    @member
    def defined_size(self) -> Long:
        return Long(self._column.size)


class Fields(NativeObject):
    type_name = "Fields"
    default = "item"
    lacks = ("CancelUpdate", "Delete", "Refresh", "Resync", "Update")

    def __init__(self, table: Table) -> None:
        self._table = table

    def each(self) -> Iterator[Field]:
        return (Field(self._table, column) for column in self._table.columns)

    @member
    def item(self, key: Value) -> Field:
        return Field(self._table, find_column(self._table.columns, default_value(key)))

    @member
    def count(self) -> Long:
        return Long(len(self._table.columns))

    @member
    def append(self, name: Value, kind: Value, size: Value = 0, attributes: Value = 0) -> None:
        column = Column(to_string(name), to_int(kind), to_int(size))
        if self._table.is_open:
            raise Fault.NOT_ALLOWED.error()
        if any(old.name.lower() == column.name.lower() for old in self._table.columns):
            raise Fault.DUPLICATE_FIELD.error()
        self._table.columns.append(column)
