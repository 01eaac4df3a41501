"""The standings as the public and the jury see them, worked out once for all who ask."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cached_property, partial
from threading import Lock
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import quote

import msgspec
from jinja2 import Environment
from msgspec.structs import replace

from grader.errors import GradeError
from grader.grading import Board, Scoreboard, as_public, standings_fields
from grader.model import Report
from grader.plugins.server.live.clock import Clock
from grader.plugins.server.live.submissions import SubmissionTable
from grader.plugins.server.web.caching import CachedResponse
from grader.plugins.server.web.content import Content, rendered
from grader.plugins.site import paths
from grader.plugins.site.templating import all_boards, contest_facts

_LAG = 4  # seconds for which a rendered board serves those who can do without the very latest

T = TypeVar("T")


class BoardPages:
    """The boards of one state of the contest, and what the site's templates need to know of it."""

    def __init__(self, templates: Environment, report: Report, now: datetime, jury: bool) -> None:
        self._templates, self._jury, self._lock = templates, jury, Lock()
        self._tables = all_boards(report)
        self._pages: dict[str, Content] = {}
        # Once `end` has passed, it would be too late for the jury to extend the round.
        references = report.contest.publish_references is True
        self.facts = contest_facts(report, self._tables, now, references=references)
        self.page("")  # nearly everyone wants this one

    def page(self, path: str) -> Content | None:
        with self._lock:
            if path not in self._pages and path in self._boards:
                kind, board = self._boards[path]
                context = self.facts | {"kind": kind, "board": board, "jury": self._jury}
                context |= {"board_page": _path, "contestant_page": self._jury and _attempts_page}
                self._pages[path] = rendered(self._templates, "board.html", context)
            return self._pages.get(path)

    @cached_property
    def _boards(self) -> dict[str, tuple[str, Board]]:
        return {_path(kind, b): (kind, b) for kind, each in self._tables.items() for b in each}


class _Made(NamedTuple, Generic[T]):
    stage: object
    version: int
    time: float
    value: T


class _Cached(Generic[T]):
    """Something that is made from the report, and made again when that has changed.

    For the public, `make` is given nothing that the public may not know.
    """

    def __init__(
        self,
        submissions: SubmissionTable,
        clock: Clock,
        jury: bool,
        make: Callable[[Report, datetime, bool], T],
    ) -> None:
        self._clock = clock
        self._submissions, self._jury, self._make, self._lock = submissions, jury, make, Lock()
        self._made: _Made[T] | None = None
        self._scoreboard = Scoreboard()

    def exact(self) -> T:
        with self._lock:
            now, version, made = self._clock.now(), self._submissions.version, self._made
            stage = self._stage(now)
            if not made or made.stage != stage:
                self._scoreboard = Scoreboard()
            if not made or (made.stage, made.version) != (stage, version):
                value = self._make(self._report(now), now, self._jury)
                self._made = made = _Made(stage, version, time.monotonic(), value)
            return made.value

    def prepare(self) -> None:
        with suppress(GradeError):  # whoever asks for it next is told
            self.exact()

    def recent(self) -> T:
        """It may miss the last seconds' verdicts, but never an edit, the start or the freeze."""
        made = self._made
        is_usable = made and (self._lock.locked() or time.monotonic() - made.time < _LAG)
        if made and is_usable and made.stage == self._stage(self._clock.now()):
            return made.value
        return self.exact()

    def _report(self, now: datetime) -> Report:
        report = self._submissions.unranked_report()
        if not self._jury:
            return as_public(report, now, self._scoreboard)
        return replace(report, standings=self._scoreboard.standings(report.results, report.contest))

    def _stage(self, now: datetime) -> object:
        edits, contest = self._submissions.edits, self._submissions.contest
        closed = [event.is_late(now) for event in contest.events.values()]
        return edits, contest.schedule.is_early(now), contest.schedule.is_frozen(now), closed


class StandingsView:
    def __init__(
        self, submissions: SubmissionTable, clock: Clock, templates: Environment, *, jury: bool
    ) -> None:
        self.json = _Cached(submissions, clock, jury, _as_json)
        self.boards = _Cached(submissions, clock, jury, partial(BoardPages, templates))


def _as_json(report: Report, now: datetime, jury: bool) -> CachedResponse:
    frozen = not jury and report.contest.schedule.is_frozen(now)
    document = {"frozen": frozen, "standings": standings_fields(report)}
    return CachedResponse(msgspec.json.encode(document), "application/json")


def _path(kind: str, board: Board) -> str:
    return "" if kind == "overall" else paths.board_page(kind, board).removesuffix(".html")


def _attempts_page(who: str) -> str:
    return f"jury/attempts?contestant={quote(who)}"
