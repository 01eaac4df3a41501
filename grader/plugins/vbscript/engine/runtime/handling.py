"""The `Err` object, and `On Error Resume Next`."""

from collections.abc import Callable, Iterator

from ..errors import (
    CATCHABLE,
    DESCRIPTIONS,
    RUNTIME_SOURCE,
    UNKNOWN,
    Code,
    ScriptError,
    as_script_error,
)
from ..values.conversions import to_long, to_string
from ..values.native import NativeObject, Stored, member
from ..values.subtypes import MISSING, Long, Value

_LARGEST_NUMBER = 0xFFFF
_OWN_FACILITY = 0x800A  # the top half of the HRESULT of an error of VBScript's own
_FOR_HRESULTS = {
    0x80004001: Code.NO_SUCH_ACTION,
    0x80020005: Code.TYPE_MISMATCH,
    0x8002000A: Code.OVERFLOW,
    0x8002000B: Code.SUBSCRIPT,
    0x80070005: Code.PERMISSION_DENIED,
    0x8007000E: Code.OUT_OF_MEMORY,
    0x80070057: Code.INVALID_ARGUMENT,
}


class Err(NativeObject):
    default = "number"
    number = help_context = Stored(to_long)
    description = source = help_file = Stored(to_string)
    _raised: ScriptError | None  # by `Raise`, which has set the help file that goes with it

    def __init__(self) -> None:
        self.clear()

    def record(self, error: ScriptError) -> None:
        if error is not self._raised:
            self.clear()
        self._raised = None
        self._number = Long(error.number)
        self._description, self._source = error.description, error.source

    @member
    def clear(self) -> None:
        self._number = self._help_context = Long(0)
        self._description = self._source = self._help_file = ""
        self._raised = None

    @member
    def raise_(
        self,
        number: Value,
        source: Value = MISSING,
        description: Value = MISSING,
        help_file: Value = MISSING,
        help_context: Value = MISSING,
    ) -> None:
        """`Err.Raise`. An omitted part keeps what an earlier error or an assignment gave it."""
        code: int = to_long(number)
        if code == 0 or code > _LARGEST_NUMBER:
            raise ScriptError(Code.INVALID_ARGUMENT)
        if (code >> 16) & 0xFFFF == _OWN_FACILITY:
            code &= _LARGEST_NUMBER
        code = _FOR_HRESULTS.get(code & 0xFFFFFFFF, code)
        error = ScriptError(code)
        error.source = _given(source, self._source or RUNTIME_SOURCE)
        standard = DESCRIPTIONS.get(code, UNKNOWN if code > 0 else "")
        error.description = _given(description, self._description or standard)
        self._help_file = _given(help_file, self._help_file)
        if help_context is not MISSING:
            self._help_context = to_long(help_context)
        self._raised = error
        raise error


def _given(value: Value, otherwise: str) -> str:
    return otherwise if value is MISSING else to_string(value)


class Handler:
    """The `On Error` state of one call of a procedure. It calls `on_ignored` as it resumes."""

    def __init__(self, err: Err, on_ignored: Callable[[BaseException], None]) -> None:
        self._err, self._on_ignored = err, on_ignored
        self._resumes = False

    def switch(self, resumes: bool) -> None:
        self._resumes = resumes
        self._err.clear()

    def catch(self, error: BaseException) -> None:
        try:
            if not self._resumes:
                raise error
            self._err.record(as_script_error(error))
            self._on_ignored(error)
            error.__traceback__ = None
        finally:
            # An error holds frames, and so objects whose `Class_Terminate` may be due.
            del error

    def guard(self, steps: Iterator[None] | None, if_unstarted: int) -> Iterator[None]:
        """A loop's steps, with their errors handled.

        A `For` that failed to start resumes in its body, and fails again at its `Next`.
        """
        try:
            if steps is None:
                yield
                raise ScriptError(if_unstarted)
            yield from steps
        except CATCHABLE as error:
            self.catch(error)
