"""The standings as each kind of reader sees them, worked out once for all who ask."""

import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import datetime
from functools import cached_property, partial
from threading import Lock
from typing import NamedTuple

import msgspec
from jinja2 import Environment

from grader.errors import GradeError
from grader.grading import Board, Scoreboard, as_public, standings_fields
from grader.model import Contest, Report
from grader.model.access import hides_results, visible_events
from grader.model.objective import Bests
from grader.plugins.server.live.clock import Clock
from grader.plugins.server.live.submissions import SubmissionTable
from grader.plugins.server.stored.accounts import Account
from grader.plugins.server.web.caching import CachedResponse
from grader.plugins.server.web.content import Content, rendered
from grader.plugins.server.web.drawn_rows import DrawnRows
from grader.plugins.server.web.naming import team_page
from grader.plugins.site import paths
from grader.plugins.site.templating import all_boards, contest_facts, settled_events

_LAG = 4  # seconds for which a rendered board serves those who can do without the very latest


class BoardPages:
    """The boards of one state of the contest, and what the site's templates need to know of it."""

    def __init__(self, templates: Environment, jury: bool, state: _State) -> None:
        self._templates, self._jury, self._lock = templates, jury, Lock()
        report, self._rows = state.report, state.rows
        self._tables = all_boards(report)
        self._pages: dict[str, Content] = {}
        self.facts = contest_facts(report, self._tables, state.now, references=state.references)
        self.facts["hides_results"] = self.facts["hides_results"] and not jury
        self.page("")  # nearly everyone wants this one

    def page(self, path: str) -> Content | None:
        with self._lock:
            if path not in self._pages and path in self._boards:
                kind, board = self._boards[path]
                context = self.facts | {"kind": kind, "board": board, "jury": self._jury}
                context |= {"board_page": _path, "contestant_page": self._jury and team_page}
                context |= {"drawn": self._rows.of_board(path, self.facts)}
                self._pages[path] = rendered(self._templates, "board.html", context)
            return self._pages.get(path)

    @cached_property
    def _boards(self) -> dict[str, tuple[str, Board]]:
        return {_path(kind, b): (kind, b) for kind, each in self._tables.items() for b in each}


class _State(NamedTuple):
    """The contest at one version of its table. For the public, it has nothing that is secret."""

    stage: object
    version: object
    now: datetime
    report: Report
    references: Collection[str]  # the events whose references are shown
    rows: DrawnRows


class _States:
    """Ranks the contest again when it has changed."""

    def __init__(self, submissions: SubmissionTable, clock: Clock, reader: Account | None) -> None:
        self._submissions, self._clock, self._lock = submissions, clock, Lock()
        self.is_jury = bool(reader and reader.jury)
        self._who = reader.contestant if reader else None
        self._state: _State | None = None
        self._scoreboard, self._rows = Scoreboard(), DrawnRows()

    def latest(self) -> _State:
        with self._lock:
            now, state = self._clock.now(), self._state
            version, stage = self._submissions.version_for(self._who), self.stage(now)
            if not state or state.stage != stage:
                self._scoreboard, self._rows = Scoreboard(), DrawnRows()
            if not state or (state.stage, state.version) != (stage, version):
                self._state = state = _State(stage, version, now, *self._report(now), self._rows)
            return state

    def stage(self, now: datetime | None = None) -> object:
        """Changes with an edit, and as a start, the freeze, a deadline or the end passes."""
        edits, contest = self._submissions.edits, self._submissions.contest
        now, schedule = now or self._clock.now(), contest.schedule
        events = [*visible_events(contest, self._who, now)], _references(contest, now)
        return (
            edits,
            schedule.is_early(now),
            schedule.is_frozen(now),
            schedule.has_ended(now),
            events,
        )

    def _report(self, now: datetime) -> tuple[Report, list[str]]:
        report = self._submissions.unranked_report(self._who)
        references = _references(report.contest, now)
        if not self.is_jury:
            return as_public(report, now, self._scoreboard, self._who), references
        return self._scoreboard.ranked(report), references


def _references(contest: Contest, now: datetime) -> list[str]:
    """Only if the jury says so: as `end` passes, it would be too late to extend the round."""
    return settled_events(contest, now) if contest.publish_references else []


class _Made[T](NamedTuple):
    state: _State
    time: float
    value: T


class _Cached[T]:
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
    def __init__(self, states: _States, templates: Environment) -> None:
        self.json = _Cached(states, partial(_as_json, states.is_jury))
        self.boards = _Cached(states, partial(BoardPages, templates, states.is_jury))
        self._states = states

    def bests(self) -> Mapping[str, Bests]:
        return self._states.latest().report.bests


class Views:
    """Contestants share the public's view, except while each may see only their own results."""

    def __init__(self, submissions: SubmissionTable, clock: Clock, templates: Environment) -> None:
        self._submissions, self._clock, self._templates = submissions, clock, templates
        self.public, self._jury = self._new(None), self._new(Account("", jury=True))
        self._own: dict[str, StandingsView] = {}

    def of(self, reader: Account | None) -> StandingsView:
        if reader and reader.jury:
            return self._jury
        if not (reader and hides_results(self._submissions.contest, self._clock.now())):
            return self.public
        return self._own.get(reader.name) or self._own.setdefault(reader.name, self._new(reader))

    def _new(self, reader: Account | None) -> StandingsView:
        return StandingsView(_States(self._submissions, self._clock, reader), self._templates)


def _as_json(jury: bool, state: _State) -> CachedResponse:
    report = state.report
    frozen = not jury and report.contest.schedule.is_frozen(state.now)
    document = {"frozen": frozen, "final": report.is_final, "standings": standings_fields(report)}
    return CachedResponse(msgspec.json.encode(document), "application/json")


def _path(kind: str, board: Board) -> str:
    return "" if kind == "overall" else paths.board_page(kind, board).removesuffix(".html")
