"""What each edit of the contest changed, for the jury to see."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from grader.model import Mark
from grader.server.live.ledger import Ledger, Sent

_KEPT = 20


class Change(NamedTuple):
    sent: Sent
    was: Mark
    now: Mark | None  # None where the attempt is no longer in the contest


@dataclass
class Revision:
    """`rejudged` counts the attempts that it touched. With an `error`, it took no effect."""

    files: Sequence[str]
    error: str = ""
    rejudged: int = 0
    changes: list[Change] = field(default_factory=list)
    time: datetime = field(default_factory=lambda: datetime.now(UTC))


class Revisions:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._all: deque[Revision] = deque(maxlen=_KEPT)
        self._open: Revision | None = None  # the one whose changes may still be coming in
        self._marks: dict[str, tuple[Sent, Mark]] = {}  # as they stood before it

    @property
    def trouble(self) -> str:
        """Why the files on disk are not the contest that is running, if they are not."""
        return self._all[-1].error if self._all else ""

    def refused(self, files: Sequence[str], error: str) -> None:
        with self._ledger.lock:
            self._all.append(Revision(files, error))

    def begin(self, files: Sequence[str]) -> Revision:
        """To be called just before an edit takes effect."""
        with self._ledger.lock:
            self._compare()
            marked = ((each, self._mark(each)) for each in self._ledger.attempts())
            self._marks = {each.id: (each, mark) for each, mark in marked if mark}
            self._open = Revision(files)
            self._all.append(self._open)
            return self._open

    def newest_first(self) -> list[Revision]:
        with self._ledger.lock:
            self._compare()
            return list(reversed(self._all))

    def _compare(self) -> None:
        if self._open is None:
            return
        self._open.changes = []
        for identity, (sent, was) in self._marks.items():
            present = self._ledger.attempt(identity)
            now = (self._mark(present) or was) if present else None
            if now != was:
                self._open.changes.append(Change(sent, was, now))

    def _mark(self, sent: Sent) -> Mark | None:
        result = self._ledger.result(sent)
        return Mark(result.verdict, result.points) if result else None
