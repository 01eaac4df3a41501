"""What an audit finds."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from grader.grading import Judge, Suite
from grader.model import Attempt, Case, Contestant, Event, Outcome, Program, Result
from grader.plugins.audit.similarity import Similar

# Finds a smallest failing input within so many seconds, as `smallest_failure` does.
Shrinker = Callable[[Judge, Suite, Program, Result, float], tuple[Case, Outcome] | None]


class Entry(Struct, frozen=True):
    """An attempt as it was judged."""

    attempt: Attempt
    result: Result


class Doubt(Struct, frozen=True):
    """A case on which independent entries agree with each other, and not with the answer."""

    event: str
    case: Case
    outcome: Outcome  # of one of them, with its evidence
    attempts: tuple[Attempt, ...]
    agreeing: int  # independent entries
    passing: int
    references: tuple[str, ...]  # those that agree too


class Escape(Struct, frozen=True):
    """An accepted entry, with a new case that it fails."""

    attempt: Attempt
    case: Case
    outcome: Outcome


class Cluster(Struct, frozen=True):
    """Entries with the same wrong outputs and no hint, and the smallest case that shows it."""

    event: str
    attempts: tuple[Attempt, ...]
    case: Case
    outcome: Outcome


class CloseCall(Struct, frozen=True):
    attempt: Attempt
    case: str
    seconds: float
    limit: float
    timed_out: bool  # whether the verdict that counted is `time-limit`


class Coverage(Struct, frozen=True):
    """How hard an event was searched for escapes. With an `obstacle`, it could not be."""

    entries: int
    inputs: int = 0  # that each of them passed, unless it escaped
    obstacle: str = ""


class Audit(Struct, frozen=True, kw_only=True):
    title: str
    events: Mapping[str, Event]
    contestants: Mapping[str, Contestant]
    doubts: tuple[Doubt, ...]
    escapes: tuple[Escape, ...]
    clusters: tuple[Cluster, ...]
    similar: tuple[Similar, ...]
    close_calls: tuple[CloseCall, ...]
    searches: Mapping[str, Coverage]
    failing_references: tuple[Result, ...]  # on a case that no doubt is about
    unjudged: int  # entries of which nothing is known but their source
