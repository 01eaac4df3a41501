"""A pseudo-terminal that passes text through untouched, a line at a time."""

import os
import re
import termios

END_OF_INPUT = b"\x04"
_LONG_LINE = re.compile(rb"[^\n]{1024}(?=[^\n])")


def open_terminal() -> tuple[int, int]:
    """Our end and the program's. It has no echo, no editing keys and no signal keys."""
    ours, theirs = os.openpty()
    _, _, control, _, *speeds, keys = termios.tcgetattr(theirs)
    keys = [b"\0"] * len(keys)  # which turns a key off
    keys[termios.VEOF], keys[termios.VMIN] = END_OF_INPUT, b"\1"
    termios.tcsetattr(theirs, termios.TCSANOW, [0, 0, control, termios.ICANON, *speeds, keys])
    return ours, theirs


def as_typed(data: bytes) -> bytes:
    """The kernel cuts a line off at 4 KiB. Within a line, the end-of-input key hands it over."""
    return _LONG_LINE.sub(lambda part: part[0] + END_OF_INPUT, data)
