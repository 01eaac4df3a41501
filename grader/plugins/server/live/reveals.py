"""What an edit would make public. That could never be undone, so the jury is asked first."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from grader.files.times import format_time
from grader.grading import all_rulings, shown_cases
from grader.model import Contest, Event, FeedbackLevel
from grader.model.access import (
    Access,
    access,
    hides_results,
    last_deadline,
    release,
    released_events,
)

_LEVELS = list(FeedbackLevel)


def reveals(was: Contest, now: Contest, time: datetime) -> Iterator[str]:
    yield from _by_the_clock(was, now, time)
    for name in was.events.keys() & now.events.keys():
        yield from _hidden_cases(was.events[name], now.events[name])
    yield from _by_own_clocks(was, now, time)
    before, released = released_events(was, time), released_events(now, time)
    for name, event in now.events.items():
        if name in released and name in before:
            yield from _additions(was.events[name], event)
            yield from _full_feedback(was, now, name, time)
        elif name in released and not _opens_with_the_round(was, now, name, time):
            yield f"The event {name} becomes public."
        elif name in was.events and name not in released:
            yield from _sooner(was, now, name)
    if not released:  # until then, the jury is free to write the events
        return
    yield from _by_settings(was, now)
    for who, name, _ in sorted({*all_rulings(now)} - {*all_rulings(was)}):
        yield f"The reason for the ruling on {name} for {now.name_of(who)} becomes public."


def _by_the_clock(was: Contest, now: Contest, time: datetime) -> Iterator[str]:
    old, new = was.schedule, now.schedule
    if old.is_early(time) and not new.is_early(time):
        yield "The round starts at once, and its events become public."
    elif old.is_early(time) and new.start and old.is_early(new.start):
        yield f"The events become public sooner, at {format_time(new.start)}."
    if old.freeze and not new.is_frozen(old.freeze):
        until = f"until {format_time(new.freeze)}" if new.freeze else "on"
        yield f"The board shows the verdicts from {format_time(old.freeze)} {until}."


def _by_own_clocks(was: Contest, now: Contest, time: datetime) -> Iterator[str]:
    old, new = was.schedule, now.schedule
    if hides_results(was, time) and not hides_results(now, time):
        yield "Everyone sees the events and each other's results, with no clock to start."
    elif hides_results(was, time) and new.end and not old.has_ended(new.end):
        yield f"Everyone sees the events and each other's results from {format_time(new.end)}."
    for who, contestant in was.contestants.items() if new.duration else ():
        started = now.contestants[who].started if who in now.contestants else None
        if contestant.started and started != contestant.started:
            change = f"starts at {format_time(started)}" if started else "can be started again"
            yield f"The clock of {was.name_of(who)}, who has seen the events, {change}."


def _opens_with_the_round(was: Contest, now: Contest, name: str, time: datetime) -> bool:
    """Whether all that is new is that the round starts, which is told once."""
    old, new = was.events.get(name), now.events[name]
    is_same = old and (old.start, old.practice) == (new.start, new.practice)
    return bool(is_same) and was.schedule.is_early(time) and not now.schedule.is_early(time)


def _sooner(was: Contest, now: Contest, name: str) -> Iterator[str]:
    old, new = release(was, was.events[name]), release(now, now.events[name])
    has_moved = was.events[name].start != now.events[name].start or now.events[name].practice
    if has_moved and old and new and new.timestamp() < old.timestamp():
        yield f"The event {name} becomes public sooner, at {format_time(new)}."


def _full_feedback(was: Contest, now: Contest, name: str, time: datetime) -> Iterator[str]:
    old, new = (access(each, each.events[name], None, time) for each in (was, now))
    if now.events[name].practice and not was.events[name].practice:
        yield f"{name} becomes practice, so every attempt at it gets full feedback."
    elif old is Access.OPEN and new is Access.UPSOLVING:
        yield f"{name} closes at once, and attempts after its deadline get full feedback."


def _hidden_cases(was: Event, now: Event) -> Iterator[str]:
    """A case is known by its name, or by its input."""
    public = {case.input_digest for case in shown_cases(was)}
    secret = {case.input_digest for case in was.cases} - public
    names = {case.name for case in was.cases if case.hidden}
    if found := [c.name for c in shown_cases(now) if c.name in names or c.input_digest in secret]:
        yield f"Hidden cases of {now.name} become public, with their answers: {', '.join(found)}."


def _additions(was: Event, now: Event) -> Iterator[str]:
    known = {case.content for case in shown_cases(was)}
    hidden = {case.name for case in was.cases if case.hidden}  # told of already
    if cases := [c.name for c in shown_cases(now) if not (c.content in known or c.name in hidden)]:
        yield f"New or changed cases of {now.name} are public: {', '.join(cases)}."
    if files := sorted(name for name, _ in now.attachments.items() - was.attachments.items()):
        yield f"New or changed attachments of {now.name} are public: {', '.join(files)}."


def _by_settings(was: Contest, now: Contest) -> Iterator[str]:
    if _LEVELS.index(now.feedback) > _LEVELS.index(was.feedback):
        yield f"Contestants are told more of each failure, under feedback: {now.feedback}."
    if now.upsolve and not was.upsolve:
        yield "Attempts after a deadline are judged, and get full feedback."
    if now.open_registration and not was.open_registration:
        yield "Anybody can register, and so read the events."
    if now.publish_pack and not was.publish_pack:
        yield "The pack becomes public."
    if now.publish_pack and (judges := sorted(now.publish_judges - was.publish_judges)):
        yield f"The pack has the judging code and secrets of {', '.join(judges)}."
    sooner: defaultdict[datetime, list[str]] = defaultdict(list)
    for name, event in now.events.items():
        shown, before = _references_shown(now, name), _references_shown(was, name)
        if shown and event.references and not (before and before.timestamp() <= shown.timestamp()):
            sooner[shown].append(name)
    for shown, names in sooner.items():
        yield f"The references of {', '.join(names)} are public from {format_time(shown)}."


def _references_shown(contest: Contest, name: str) -> datetime | None:
    deadline = last_deadline(contest, contest.events[name]) if name in contest.events else None
    is_published = contest.publish_references and not contest.schedule.is_frozen(deadline)
    return deadline if is_published else None
