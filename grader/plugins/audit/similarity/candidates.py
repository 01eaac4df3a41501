"""Picks the few contestants with whom a program is worth comparing, so that time is linear."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from grader.plugins.audit.similarity.field import Field

_RAREST = 64  # runs looked up for one program
_NEIGHBOURS = 8  # holders counted for one run
_CANDIDATES = 8


class Candidates:
    """Knows who holds each run that has any weight, and each whole program."""

    def __init__(self, programs: Mapping[str, Iterable[frozenset[int]]], field: Field) -> None:
        self._weights = field.weights
        self._holders: dict[Hashable, list[str]] = {}
        for name in sorted(programs):
            for held in (*filter(field.weights.get, field.owned[name]), *programs[name]):
                self._holders.setdefault(held, []).append(name)

    def of(self, contestant: str, program: frozenset[int]) -> list[str]:
        """Those who have the same program, and those who hold most of its rarest shared runs."""
        shared = [(len(self._holders[run]), run) for run in program if self._weights[run]]
        votes: Counter[str] = Counter()
        for _, run in sorted(each for each in shared if each[0] > 1)[:_RAREST]:
            for other in self._others(run, contestant):
                votes[other] += self._weights[run]
        likely = (name for name, _ in votes.most_common(_CANDIDATES))
        return list(dict.fromkeys([*self._others(program, contestant), *likely]))

    def _others(self, held: Hashable, contestant: str) -> list[str]:
        """The next holders in a circle, so that every member of a large ring finds some."""
        holders = self._holders[held]
        at = bisect_right(holders, contestant)
        count = min(_NEIGHBOURS, len(holders) - 1)
        following = holders[at : at + count]
        return following + holders[: count - len(following)]
