"""A contest, and the jury's rulings in it."""

from collections.abc import Mapping
from datetime import UTC, tzinfo
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from grader.model.attempt import NOTHING_AT_STAKE, Attempt, Uncounted
from grader.model.contestant import Contestant, Status
from grader.model.problem import Event
from grader.model.ranking import Ranking
from grader.model.schedule import FeedbackLevel, Schedule
from grader.model.skipped import Skipped

LanguageSettings = Mapping[str, Mapping[str, Any]]  # attributes of `Language`, by language


class Ruling(Struct, frozen=True):
    """Points that the jury gives a contestant for an event. The JSON report has these keys."""

    contestant: str
    event: str
    points: float
    reason: str


class RuledAs(StrEnum):
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    IGNORED = "ignored"  # as if it had never been sent
    ON_TIME = "on-time"  # judged and counted, whenever it came


class AttemptRuling(Struct, frozen=True):
    """The jury's verdict on one attempt, whose `file` is its path as reports give it."""

    contestant: str
    event: str
    file: str
    verdict: RuledAs
    reason: str

    @property
    def overrules(self) -> bool:
        """Whether it takes the place of the judge's verdict."""
        return self.verdict in (RuledAs.ACCEPTED, RuledAs.REJECTED)


class Contest(Struct, frozen=True, kw_only=True, dict=True):
    """A contest's folder as it was read. `notices` tell of slips in it that stop nobody."""

    root: Path
    title: str
    seed: str | None
    user_groups: Mapping[str, int]
    events: Mapping[str, Event]  # in order
    notices: tuple[str, ...]
    lineup: Mapping[str, str] = {}  # each event that takes part, read or not, with its label
    allowed_languages: frozenset[str] | None = None
    # Once an event's deadline has passed. With None the site does, and the server does not.
    publish_references: bool | None = None
    publish_pack: bool = True  # on the server
    publish_judges: frozenset[str] = frozenset()  # the events whose judges go into a pack
    mailing_lists: frozenset[str] = frozenset()  # those that may name a mail's author
    languages: LanguageSettings = {}
    schedule: Schedule = Schedule()
    ranking: str = "points"
    ranker: Ranking = Ranking()  # what that name stands for
    penalty: int = 20  # minutes for each rejected attempt before a solve
    feedback: FeedbackLevel = FeedbackLevel.PUBLIC
    open_registration: bool = False
    upsolve: bool = False
    final: bool = False
    rulings: tuple[Ruling, ...] = ()
    attempt_rulings: tuple[AttemptRuling, ...] = ()
    contestants: Mapping[str, Contestant] = {}
    attempts: tuple[Attempt, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    @property
    def needs_times(self) -> bool:
        """Whether it matters when an entry came, and not only that it came before the deadline."""
        return bool(self.ranker.needs_times or self.schedule.freeze or self.schedule.duration)

    @cached_property
    def zone(self) -> tzinfo:
        """The one that its times were written in, for showing all others in."""
        schedule, deadlines = self.schedule, (each.deadline for each in self.events.values())
        times = (schedule.start, schedule.end, schedule.freeze, *deadlines)
        return next((each.tzinfo for each in times if each and each.tzinfo), UTC)

    @cached_property
    def counted_events(self) -> Mapping[str, Event]:
        return {name: event for name, event in self.events.items() if not event.practice}

    @cached_property
    def events_with_objective(self) -> Mapping[str, Event]:
        return {name: event for name, event in self.events.items() if event.rules.objective}

    @cached_property
    def rulings_by_file(self) -> Mapping[str, AttemptRuling]:
        return {ruling.file: ruling for ruling in self.attempt_rulings}

    @cached_property
    def with_extra_time(self) -> tuple[str, ...]:
        given = (each.id for each in self.contestants.values() if each.extra_time)
        return tuple(who for who in given if not self.is_disqualified(who))

    @cached_property
    def clocks_in_doubt(self) -> tuple[str, ...]:
        """Those whose extra time may be hidden by a fault in their profile."""
        found = (each.id for each in self.contestants.values() if each.is_clock_in_doubt)
        return tuple(who for who in found if not self.is_disqualified(who))

    def person(self, who: str) -> Contestant:
        """Somebody who has only an account has no folder yet, and so a blank profile."""
        return self.contestants.get(who) or Contestant(who, who)

    def name_of(self, who: str) -> str:
        """For the jury, who may need their folder too."""
        name = self.person(who).name
        return name if name == who else f"{name} ({who})"

    def status(self, who: str | None) -> Status:
        contestant = self.contestants.get(who or "")
        return contestant.status if contestant else Status.RANKED

    def is_disqualified(self, who: str | None) -> bool:
        return self.status(who) is Status.DISQUALIFIED

    def feedback_on(self, uncounted: Uncounted | None) -> FeedbackLevel:
        """How much the sender of such an attempt is told. With nothing at stake, that is all."""
        return FeedbackLevel.FULL if uncounted in NOTHING_AT_STAKE else self.feedback
