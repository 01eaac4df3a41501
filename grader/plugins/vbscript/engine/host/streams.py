"""`TextStream`: a file or a standard stream, which is open either to read or to write."""

from collections.abc import Callable

from ..errors import Code, ScriptError
from ..library.checks import string_length, within
from ..values.conversions import to_string
from ..values.native import NativeObject, member
from ..values.subtypes import NULL, Long, Value


class TextStream(NativeObject):
    """Text that a script reads or writes.

    `more` gives the next text to read, or nothing at the end. `emit` takes what is written.
    """

    type_name = "TextStream"

    def __init__(
        self, *, more: Callable[[], str] | None = None, emit: Callable[[str], None] | None = None
    ) -> None:
        self._more, self._emit = more, emit
        self._text, self._position = "", 0  # what has arrived, and how much of that has been read
        self._line = self._column = 1

    @member
    def at_end_of_stream(self) -> bool:
        return not self._has(1)

    @member
    def at_end_of_line(self) -> bool:
        return not self._has(1) or self._text[self._position] in "\r\n"

    @member
    def line(self) -> Long:
        return Long(self._line)

    @member
    def column(self) -> Long:
        return Long(self._column)

    @member
    def read(self, count: Value) -> str:
        length = within(count, 0)
        self._has(length)
        return self._take(length) if length else ""

    @member
    def read_line(self) -> str:
        while (end := self._text.find("\n", self._position)) < 0:
            if not self._fetch():
                return self.read_all()
        return self._take(end + 1 - self._position)[:-1].removesuffix("\r")

    @member
    def read_all(self) -> str:
        while self._fetch():
            pass
        return self._take(len(self._text))

    @member
    def skip(self, count: Value) -> None:
        self.read(count)

    @member
    def skip_line(self) -> None:
        self.read_line()

    @member
    def write(self, value: Value) -> None:
        if self._emit is None:
            raise ScriptError(Code.BAD_FILE_MODE)
        if value is NULL:
            raise ScriptError(Code.TYPE_MISMATCH)
        text = to_string(value)
        self._emit(text)
        self._pass(text)

    @member
    def write_line(self, value: Value = "") -> None:
        self.write(value)
        self.write("\r\n")

    @member
    def write_blank_lines(self, count: Value) -> None:
        self.write("\r\n" * string_length(count))

    @member
    def close(self) -> None:
        self._more = self._emit = None
        self._text, self._position = "", 0

    def _has(self, count: int) -> bool:
        """Whether that many characters are left. It waits for no more than those."""
        while len(self._text) - self._position < count:
            if not self._fetch():
                return False
        return True

    def _fetch(self) -> bool:
        if self._more is None:
            raise ScriptError(Code.BAD_FILE_MODE)
        if text := self._more():
            self._text, self._position = self._text[self._position :] + text, 0
        return bool(text)

    def _take(self, count: int) -> str:
        text = self._text[self._position : self._position + count]
        if not text:
            raise ScriptError(Code.PAST_END_OF_FILE)
        self._position += len(text)
        self._pass(text)
        return text

    def _pass(self, text: str) -> None:
        if lines := text.count("\n"):
            self._line += lines
            self._column = len(text) - text.rfind("\n")
        else:
            self._column += len(text)
