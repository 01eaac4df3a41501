"""Python source that is being written, in which each line knows the script's line behind it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


def identifier(prefix: str, name: str) -> str:
    """A Python name for any name of a script's, even one like `[a b]`."""
    if name.isascii() and name.isidentifier():
        return f"{prefix}_{name}"
    return f"{prefix}x_{name.encode('utf-8', 'surrogatepass').hex()}"


def as_tuple(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


class Listing:
    def __init__(self, script_line: int = 0) -> None:
        self.lines: list[str] = []
        self.script_lines: list[int] = []
        self.script_line = script_line  # that of the lines which are added next
        self._depth = 0

    def add(self, line: str) -> None:
        self.lines.append(" " * self._depth + line)
        self.script_lines.append(self.script_line)

    def extend(self, other: Listing) -> None:
        for line, script_line in zip(other.lines, other.script_lines, strict=True):
            self.script_line = script_line
            self.add(line)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.add(f"{header}:")
        self._depth += 1
        count = len(self.lines)
        yield
        if len(self.lines) == count:
            self.add("pass")
        self._depth -= 1
