"""What a folder and a zip have in common, so that one set of rules reads both."""

from collections.abc import Callable, Sequence

from msgspec import Struct

MAX_LISTED = 20_000  # names, with those that are then left out
TOO_MANY_NAMES = f"it holds more than the limit of {MAX_LISTED:,} names"


class File(Struct, frozen=True):
    """A regular file. `start` returns as many of its first bytes as it is asked for."""

    name: str
    start: Callable[[int], bytes]


class Directory(Struct, frozen=True):
    name: str
    contents: Callable[[], Sequence[Item]]


class Special(Struct, frozen=True):
    """A link, or else a device, a pipe or a socket. It is never opened."""

    name: str
    is_link: bool

    @property
    def description(self) -> str:
        return "a link, and links are never followed" if self.is_link else "a device or pipe"


Item = File | Directory | Special
