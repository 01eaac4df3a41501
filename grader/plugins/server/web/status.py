"""The status line: the reader's own countdown, and word of anything that they have yet to see."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from flask import g

from grader.grading import spoken
from grader.model import ActKind, Contest, Event, signature_of
from grader.model.access import access, due, hides_results, may_start
from grader.plugins.server.stored.accounts import Account
from grader.plugins.server.stored.messages import Withheld
from grader.plugins.server.web.attempt_rows import mark_of
from grader.plugins.server.web.guards import events_in_view, is_jury, visitor
from grader.plugins.server.web.services import services


class _Stage(NamedTuple):
    name: str
    until: datetime | None = None


class _Mark(NamedTuple):
    key: str
    attempt: str
    text: str


def status_facts() -> dict[str, object]:
    live, messages, account = services().round, services().messages, visitor()
    contest, now = live.contest, live.clock.now()
    stage = _stage(contest, account.contestant if account else None, now)
    events = events_in_view() if account else {}
    unread, marks = [], []
    if account and not account.jury:
        read_until = services().accounts.read_until(g.token)
        unread = messages.unread(account, withheld(account, events), read_until)
        marks = _marks(account, events)
    return {
        "stage": stage.name,
        "target": stage.until,
        "pause": contest.schedule.pause_at(now) if stage.name in ("ready", "during") else None,
        "is_disqualified": account and contest.is_disqualified(account.name),
        "revision": _revision(account, events, marks) if account and events else "",
        "unread": unread,
        "marks": marks,
        "open_questions": messages.open_questions() if is_jury() else 0,
        "trouble": _trouble() if is_jury() else "",
    }


def withheld(account: Account, in_view: Mapping[str, Event]) -> Withheld:
    """Until somebody starts their clock, anything said since the start could be about an event."""
    live = services().round
    contest, start = live.contest, live.contest.schedule.start
    has_clock = contest.schedule.start_of(contest.contestants.get(account.name))
    is_waiting = not (account.jury or has_clock) and hides_results(contest, live.clock.now())
    since = (start.timestamp() if start else 0) if is_waiting else None
    return Withheld(contest.events.keys() - in_view.keys(), since)


def _stage(contest: Contest, who: str | None, now: datetime) -> _Stage:
    schedule = contest.schedule
    if schedule.is_early(now):
        return _Stage("before", schedule.start)
    if who and may_start(contest, who, now):
        return _Stage("ready", schedule.end)
    end = due(contest, schedule.end, who)
    if not end or end.timestamp() >= now.timestamp():
        return _Stage("during", end)
    return _Stage("after" if schedule.has_ended(now) else "finished")


def _marks(account: Account, in_view: Mapping[str, Event]) -> list[_Mark]:
    """The reader's verdicts, the newest first. Their browser knows which of them they have seen."""
    table = services().round.submissions
    return [
        _Mark(mark_of(each, result), each.id, f"{event.short_name}: {spoken(result.verdict)}")
        for each in table.attempts(account.name)
        if (event := in_view.get(each.attempt.event)) and (result := table.result(each))
    ]


def _revision(account: Account, in_view: Mapping[str, Event], marks: list[_Mark]) -> str:
    """Changes when the reader's open pages may be out of date.

    For a contestant it rests only on what they may see, since a count of the edits could tell them
    of a ruling on a rival's frozen attempt.
    """
    live, who = services().round, account.name
    if account.jury:
        return str(live.submissions.edits)
    contest, digests, now = live.contest, live.judging.snapshot.public_digests, live.clock.now()
    events = [
        (digests.get(name), access(contest, event, who, now)) for name, event in in_view.items()
    ]
    own = due(contest, contest.schedule.end, who), contest.status(who)
    return signature_of(f"{events} {contest.schedule.freeze} {contest.final} {own} {marks}")


def _trouble() -> str:
    live = services().round
    if live.editor.trouble:
        return "An edit was not taken"
    if kinds := live.record.log.waiting_ids():
        return "An edit is waiting" if ActKind.EDIT in kinds else "A rejudge is waiting"
    if live.rejudger.running:
        return "A rejudge is running"
    if any(each.reference_failures() for each in live.submissions.references):
        return "A reference fails"
    return "The server's data was replaced" if live.steward.alarms else ""
