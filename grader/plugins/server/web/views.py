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
from grader.plugins.server.web.drawn_rows import DrawnRows
from grader.plugins.site import paths
from grader.plugins.site.templating import all_boards, contest_facts

_LAG = 4  # seconds for which a rendered board serves those who can do without the very latest

T = TypeVar("T")


class BoardPages:
    """The boards of one state of the contest, and what the site's templates need to know of it."""

    def __init__(self, templates: Environment, jury: bool, state: "_State") -> None:
        self._templates, self._jury, self._lock = templates, jury, Lock()
        report, self._rows = state.report, state.rows
        self._tables = all_boards(report)
        self._pages: dict[str, Content] = {}
        # Once `end` has passed, it would be too late for the jury to extend the round.
        references = report.contest.publish_references is True
        self.facts = contest_facts(report, self._tables, state.now, references=references)
        self.page("")  # nearly everyone wants this one

    def page(self, path: str) -> Content | None:
        with self._lock:
            if path not in self._pages and path in self._boards:
                kind, board = self._boards[path]
                context = self.facts | {"kind": kind, "board": board, "jury": self._jury}
                context |= {"board_page": _path, "contestant_page": self._jury and _attempts_page}
                context |= {"drawn": self._rows.of_board(path, self.facts)}
                self._pages[path] = rendered(self._templates, "board.html", context)
            return self._pages.get(path)

    @cached_property
    def _boards(self) -> dict[str, tuple[str, Board]]:
        return {_path(kind, b): (kind, b) for kind, each in self._tables.items() for b in each}


class _State(NamedTuple):
    """The contest at one version of its table. For the public, it has nothing that is secret."""

    stage: object
    version: int
    now: datetime
    report: Report
    rows: DrawnRows


class _States:
    """Ranks the contest again when it has changed."""

    def __init__(self, submissions: SubmissionTable, clock: Clock, jury: bool) -> None:
        self._submissions, self._clock, self._jury, self._lock = submissions, clock, jury, Lock()
        self._state: _State | None = None
        self._scoreboard, self._rows = Scoreboard(), DrawnRows()

    def latest(self) -> _State:
        with self._lock:
            now, version, state = self._clock.now(), self._submissions.version, self._state
            stage = self.stage(now)
            if not state or state.stage != stage:
                self._scoreboard, self._rows = Scoreboard(), DrawnRows()
            if not state or (state.stage, state.version) != (stage, version):
                self._state = state = _State(stage, version, now, self._report(now), self._rows)
            return state

    def stage(self, now: datetime | None = None) -> object:
        """Changes with an edit, and as the start, the freeze or a deadline passes."""
        edits, contest = self._submissions.edits, self._submissions.contest
        now = now or self._clock.now()
        closed = [event.is_late(now) for event in contest.events.values()]
        return edits, contest.schedule.is_early(now), contest.schedule.is_frozen(now), closed

    def _report(self, now: datetime) -> Report:
        report = self._submissions.unranked_report()
        if not self._jury:
            return as_public(report, now, self._scoreboard)
        return replace(report, standings=self._scoreboard.standings(report.results, report.contest))


class _Made(NamedTuple, Generic[T]):
    state: _State
    time: float
    value: T


class _Cached(Generic[T]):
    """Something that is made from the contest's state, and made again when that has changed."""

    def __init__(self, states: _States, make: Callable[[_State], T]) -> None:
        self._states, self._make, self._lock = states, make, Lock()
        self._made: _Made[T] | None = None

    def exact(self) -> T:
        with self._lock:
            state, made = self._states.latest(), self._made
            if not made or made.state is not state:
                value = self._make(state)
                self._made = made = _Made(state, time.monotonic(), value)
            return made.value

    def prepare(self) -> None:
        with suppress(GradeError):  # whoever asks for it next is told
            self.exact()

    def recent(self) -> T:
        """It may miss the last seconds' verdicts, but never an edit, the start or the freeze."""
        made = self._made
        is_usable = made and (self._lock.locked() or time.monotonic() - made.time < _LAG)
        if made and is_usable and made.state.stage == self._states.stage():
            return made.value
        return self.exact()


class StandingsView:
    def __init__(
        self, submissions: SubmissionTable, clock: Clock, templates: Environment, *, jury: bool
    ) -> None:
        states = _States(submissions, clock, jury)
        self.json = _Cached(states, partial(_as_json, jury))
        self.boards = _Cached(states, partial(BoardPages, templates, jury))


def _as_json(jury: bool, state: _State) -> CachedResponse:
    frozen = not jury and state.report.contest.schedule.is_frozen(state.now)
    document = {"frozen": frozen, "standings": standings_fields(state.report)}
    return CachedResponse(msgspec.json.encode(document), "application/json")


def _path(kind: str, board: Board) -> str:
    return "" if kind == "overall" else paths.board_page(kind, board).removesuffix(".html")


def _attempts_page(who: str) -> str:
    return f"jury/attempts?contestant={quote(who)}"
