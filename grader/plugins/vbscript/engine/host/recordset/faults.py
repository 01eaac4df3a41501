"""ADO's errors."""

from enum import Enum

from ...errors import ScriptError


class Fault(Enum):
    BAD_ARGUMENT = (
        3001,
        "Arguments are of the wrong type, are out of acceptable range, or are in conflict with "
        "one another.",
    )
    NO_RECORD = (
        3021,
        "Either BOF or EOF is True, or the current record has been deleted. Requested operation "
        "requires a current record.",
    )
    NOT_ALLOWED = 3219, "Operation is not allowed in this context."
    NO_FIELD = (
        3265,
        "Item cannot be found in the collection corresponding to the requested name or ordinal.",
    )
    DUPLICATE_FIELD = 3367, "Object is already in collection. Cannot append."
    CLOSED = 3704, "Operation is not allowed when the object is closed."
    OPEN = 3705, "Operation is not allowed when the object is open."
    BAD_VALUE = -2147217887, "Multiple-step operation generated errors. Check each status value."
    DELETED = (
        -2147217885,
        "Row handle referred to a deleted row or a row marked for deletion.",
    )

    def error(self) -> ScriptError:
        number, description = self.value
        return ScriptError(number, description=description, source="ADODB.Recordset")
