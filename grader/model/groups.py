"""Cases in a tree of groups, each of which sums up its children in a way of its own."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto

from msgspec import Struct

from grader.model.attempt import Program


class Aggregate(Enum):
    """How a group's points follow from its children's."""

    SUM = auto()
    AVG = auto()
    MIN = auto()
    MAX = auto()
    ALL = auto()  # its `most` if every child is accepted, and otherwise nothing

    def of(self, points: Sequence[float]) -> float:
        """For any but ALL, which does not go by points."""
        if self in (Aggregate.MIN, Aggregate.MAX):
            return min(points) if self is Aggregate.MIN else max(points)
        return sum(points) / (len(points) if self is Aggregate.AVG else 1)


class Rejection(Enum):
    """Which verdict a group takes when some child is rejected."""

    WORST = auto()
    FIRST = auto()
    NEVER = auto()


class Awards(Enum):
    """What becomes of the points that a validator gives to one of a group's own cases."""

    IGNORED = auto()
    FORBIDDEN = auto()
    FREE = auto()  # they replace `accept_score`
    BOUNDED = auto()  # the same, but they may not pass it
    REQUIRED = auto()


class Group(Struct, frozen=True, kw_only=True):
    """A node of the tree, whose `children` are groups and cases' names. The root has no name."""

    name: str
    children: tuple[Group | str, ...]
    stops: bool = True  # at its first rejected child
    requires: tuple[str, ...] = ()  # cases or groups that must pass before it is judged at all
    aggregate: Aggregate = Aggregate.SUM
    rejection: Rejection = Rejection.WORST
    any_accepted: bool = False  # whether one accepted child is enough
    keeps_points: bool = False  # whether what its children earned counts, even if it fails
    ignored: str | None = None  # a child that is judged, and does not count
    wants_every_case: bool = False  # at the root: whether any failure denies it `accepted`
    accept_score: float = 1  # what each of its own cases is worth
    case_scores: Mapping[str, float] = {}  # for those that are worth something else
    reject_score: float = 0
    awards: Awards = Awards.IGNORED
    least: float = -math.inf
    most: float = math.inf
    grader: Program | None = None  # takes the place of `aggregate` and `rejection`
    grader_args: tuple[str, ...] = ()

    @property
    def subgroups(self) -> list[Group]:
        return [child for child in self.children if isinstance(child, Group)]

    @property
    def worth(self) -> float:
        """The most that it can earn, which is infinite where nothing bounds that."""
        if self.grader or self.aggregate is Aggregate.ALL:
            return self.most
        unbounded = math.inf if self.awards in (Awards.FREE, Awards.REQUIRED) else 0
        worths = [
            child.worth if isinstance(child, Group) else unbounded or self.score_of(child)
            for child in self.children
            if not (isinstance(child, Group) and child.name == self.ignored)
        ]
        return min(self.most, self.aggregate.of(worths or [0]))

    def score_of(self, case: str) -> float:
        """What one of its own cases earns by being accepted."""
        return self.case_scores.get(case, self.accept_score)

    def walk(self) -> Iterator[Group]:
        """Itself, and then every group within it."""
        yield self
        for subgroup in self.subgroups:
            yield from subgroup.walk()


def covers(paths: Iterable[str], name: str) -> bool:
    """Whether a case or a group is one of these, or lies in one. The empty path holds them all."""
    return any(not path or name == path or name.startswith(f"{path}/") for path in paths)
