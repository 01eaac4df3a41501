"""The standard streams, and the dialog boxes that stand in for them."""

import os
import sys

from ..values import code_page
from ..values.conversions import to_string
from ..values.native import member
from ..values.subtypes import MISSING, Long, Value
from .streams import TextStream

REPORT_MARK = "\x01"
"""It starts each line that the engine writes to stderr, and a script cannot write it there."""

_CHUNK = 1 << 20
_OK = Long(1)


class _StandardStream(TextStream):
    @member
    def close(self) -> None:
        """The process keeps it open."""


class Console:
    """A script's standard streams and dialog boxes.

    On a terminal, a box's text is shown at once, as a line. Otherwise an `InputBox` reads a line in
    silence, and message boxes count as the output of a script that prints nothing else.
    """

    def __init__(self, on_terminal: bool) -> None:
        self._on_terminal = on_terminal
        self._has_printed = False
        self._messages: list[str] = []
        self.stdin = _StandardStream(more=self._read)
        self.stdout = _StandardStream(emit=self._print)
        self.stderr = _StandardStream(emit=lambda text: _warn(text.replace(REPORT_MARK, "")))

    def message_box(
        self,
        prompt: Value,
        buttons: Value = 0,
        title: Value = "",
        help_file: Value = "",
        help_context: Value = 0,
    ) -> Long:
        if self._on_terminal:
            self.stdout.write_line(to_string(prompt))
        else:
            self._messages.append(to_string(prompt))
        return _OK

    def input_box(
        self,
        prompt: Value,
        title: Value = "",
        default: Value = MISSING,
        left: Value = 0,
        top: Value = 0,
        help_file: Value = "",
        help_context: Value = 0,
    ) -> str | None:
        """With no line left to read, it gives its default, or else is cancelled."""
        if self._on_terminal:
            self.stdout.write_line(to_string(prompt))
        if not self.stdin.at_end_of_stream():
            return self.stdin.read_line()
        return None if default is MISSING else to_string(default)

    def report(self, line: str) -> None:
        """Say something as the engine. The line may quote the script, so it is cleaned."""
        words = line.replace(REPORT_MARK, "").split()
        _warn(f"{REPORT_MARK}{' '.join(words)}\r\n")

    def flush(self) -> None:
        sys.stdout.buffer.flush()

    def finish(self) -> None:
        if not self._has_printed:
            self._print("".join(f"{message}\r\n" for message in self._messages))
        self.flush()

    def _read(self) -> str:
        self.flush()
        return code_page.decode(os.read(sys.stdin.fileno(), _CHUNK))

    def _print(self, text: str) -> None:
        self._has_printed = self._has_printed or bool(text)
        sys.stdout.buffer.write(code_page.encode(text))


def _warn(text: str) -> None:
    sys.stderr.buffer.write(code_page.encode(text))
    sys.stderr.buffer.flush()
