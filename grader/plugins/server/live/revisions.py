"""What each edit of the contest changed, for the jury to see."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple

from grader.model import Mark
from grader.plugins.server.live.submissions import State, Submission, SubmissionTable

_KEPT = 20


class Change(NamedTuple):
    submission: Submission
    was: Mark
    now: Mark | None  # None where the attempt is no longer in the contest


@dataclass
class Revision:
    """An edit. `rejudged` counts the attempts that it touched. With an `error`, it was refused."""

    files: Sequence[str]
    error: str = ""
    rejudged: int = 0
    changes: dict[str, Change] = field(default_factory=dict)  # by the attempt's id
    time: datetime = field(default_factory=lambda: datetime.now(UTC))


class _Watched(NamedTuple):
    """An attempt as it stood before an edit, which is credited with any change in it."""

    revision: Revision
    submission: Submission
    was: Mark


class Revisions:
    def __init__(self, submissions: SubmissionTable) -> None:
        self._submissions = submissions
        self._all: deque[Revision] = deque(maxlen=_KEPT)
        self._watched: list[_Watched] = []

    @property
    def trouble(self) -> str:
        """Why the files on disk are not the contest that is running, if they are not."""
        return self._all[-1].error if self._all else ""

    def refused(self, files: Sequence[str], error: str) -> None:
        with self._submissions.lock:
            self._all.append(Revision(files, error))

    def begin(self, files: Sequence[str]) -> Revision:
        """Note an edit, just before it takes effect."""
        with self._submissions.lock:
            self._compare()
            self._all.append(revision := Revision(files))
            # An attempt that is still in the queue for an earlier edit stays with that one.
            earlier = {
                w.submission.id: w for w in self._watched if w.submission.state is not State.DONE
            }
            self._watched = []
            for submission in self._submissions.attempts():
                if mark := self._mark(submission):
                    self._watched.append(
                        earlier.get(submission.id) or _Watched(revision, submission, mark)
                    )
            return revision

    def newest_first(self) -> list[Revision]:
        with self._submissions.lock:
            self._compare()
            # Copies, since a page reads them after the lock is gone.
            return [replace(each, changes=dict(each.changes)) for each in reversed(self._all)]

    def _compare(self) -> None:
        for revision, submission, was in self._watched:
            present = self._submissions.attempt(submission.id)
            now = (self._mark(present) or was) if present else None
            if now == was:
                revision.changes.pop(submission.id, None)
            else:
                revision.changes[submission.id] = Change(submission, was, now)

    def _mark(self, submission: Submission) -> Mark | None:
        result = self._submissions.result(submission)
        return Mark(result.verdict, result.points) if result else None
