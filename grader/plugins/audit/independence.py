"""Counts how many of some entries were written independently of each other."""

from collections.abc import Hashable, Iterable

from grader.model import Attempt
from grader.plugins.audit.similarity import Similar, shape


class Independence:
    """For one event, whose `similar` entries are known."""

    def __init__(self, similar: Iterable[Similar]) -> None:
        self._people = _Sets()
        self._shapes: dict[str, str] = {}  # by file
        for pair in similar:
            self._people.join(*(each.contestant for each in pair.attempts))

    def count(self, attempts: Iterable[Attempt]) -> int:
        """How many of these attempts are independent.

        A contestant counts once, and so do those who may have copied from each other. So do those
        who sent the same program, even one that is too short to be called a copy.
        """
        origins, people = _Sets(), []
        for attempt in attempts:
            if (file := attempt.program.file) not in self._shapes:
                self._shapes[file] = shape(attempt.program)
            people.append(self._people.head(attempt.contestant))
            origins.join(people[-1], ("shape", self._shapes[file]))
        return len(set(map(origins.head, people)))


class _Sets:
    """Sets that are only ever joined. Each is known by one member, its head."""

    def __init__(self) -> None:
        self._above: dict[Hashable, Hashable] = {}

    def head(self, member: Hashable) -> Hashable:
        while (above := self._above.get(member, member)) != member:
            self._above[member] = self._above.get(above, above)
            member = above
        return member

    def join(self, first: Hashable, second: Hashable) -> None:
        self._above[self.head(first)] = self.head(second)
