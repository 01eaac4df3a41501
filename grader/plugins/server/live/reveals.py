"""What an edit would make public. That could never be undone, so the jury is asked first."""

from collections.abc import Iterator
from datetime import datetime

from grader.files.times import format_time
from grader.grading import all_rulings, shown_cases
from grader.model import Contest, Event, FeedbackLevel

_LEVELS = list(FeedbackLevel)


def reveals(was: Contest, now: Contest, time: datetime) -> Iterator[str]:
    yield from _by_the_clock(was, now, time)
    for name in was.events.keys() & now.events.keys():
        yield from _hidden_cases(was.events[name], now.events[name])
    if now.schedule.is_early(time):  # until the start, the jury is free to write the events
        return
    for name, event in now.events.items():
        if name in was.events:
            yield from _additions(was.events[name], event)
        else:
            yield f"The event {name} becomes public."
    yield from _by_settings(was, now)
    for who, name, _ in sorted({*all_rulings(now)} - {*all_rulings(was)}):
        yield f"The reason for the ruling on {name} for {who} becomes public."


def _by_the_clock(was: Contest, now: Contest, time: datetime) -> Iterator[str]:
    old, new = was.schedule, now.schedule
    if old.is_early(time) and not new.is_early(time):
        yield "The round starts at once, and its events become public."
    elif old.is_early(time) and new.start and old.is_early(new.start):
        yield f"The events become public sooner, at {format_time(new.start)}."
    if old.freeze and not new.is_frozen(old.freeze):
        until = f"until {format_time(new.freeze)}" if new.freeze else "on"
        yield f"The board shows the verdicts from {format_time(old.freeze)} {until}."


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
    if now.open_registration and not was.open_registration:
        yield "Anybody can register, and so read the events."
    if now.publish_pack and not was.publish_pack:
        yield "The pack becomes public."
    if now.publish_pack and (judges := sorted(now.publish_judges - was.publish_judges)):
        yield f"The pack has the judging code and secrets of {', '.join(judges)}."
    for name, event in now.events.items():
        shown, before = _references_shown(now, name), _references_shown(was, name)
        if shown and event.references and not (before and before.timestamp() <= shown.timestamp()):
            yield f"The references of {name} are public from {format_time(shown)}."


def _references_shown(contest: Contest, name: str) -> datetime | None:
    deadline = contest.events[name].deadline if name in contest.events else None
    is_published = contest.publish_references and not contest.schedule.is_frozen(deadline)
    return deadline if is_published else None
