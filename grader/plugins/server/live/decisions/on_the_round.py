"""Decisions on the clock, and on what is published. Each raises GradeError if it cannot be made."""

from datetime import UTC, datetime

from grader.errors import GradeError
from grader.files.times import format_time
from grader.model import Contest
from grader.model.access import last_deadline
from grader.plugins.server.live.decisions.decision import Decision, Item, Situation
from grader.text import plural


def start(at: Situation, *, keeps_length: bool) -> Decision:
    schedule, now = at.contest.schedule, _this_second(at)
    if not (schedule.start and schedule.is_early(at.now)):
        raise GradeError("the contest has started already")
    keys: dict[str, object] = {"start": _written(at.contest, now)}
    if keeps_length:
        keys |= _moved(at, shift := now - schedule.start.timestamp())
        if times := [(p.start.timestamp(), p.end.timestamp()) for p in schedule.pauses]:
            keys["pauses"] = [_pause(at, begin + shift, end + shift) for begin, end in times]
    return Decision("Start the contest now", schedule, keys, remarks=_unmoved(at))


def extend(at: Situation, minutes: int) -> Decision:
    schedule = at.contest.schedule
    if not schedule.end:
        raise GradeError("the contest has no end to move")
    end, remarks = schedule.end.timestamp() + 60 * minutes, _unmoved(at)
    if end <= at.now.timestamp():
        remarks += ("The new end has passed too, so the contest stays over.",)
    if schedule.duration:
        remarks += ("No contestant's own clock gets longer. For that, give them extra time.",)
    title = f"Extend the contest by {plural(minutes, 'minute')}"
    return Decision(title, schedule, {"end": _written(at.contest, end)}, remarks=remarks)


def end(at: Situation) -> Decision:
    schedule, soon = _running(at).schedule, _this_second(at) + 1  # so that no attempt turns late
    keys: dict[str, object] = {"end": _written(at.contest, soon)}
    if schedule.freeze and schedule.freeze.timestamp() > soon:
        keys["freeze"] = None
    remarks = _unmoved(at)
    if at.contest.with_extra_time:
        remarks += ("Those who have extra time still get it.",)
    return Decision("End the contest now", schedule, keys, remarks=remarks)


def pause(at: Situation, minutes: int, *, keeps_length: bool) -> Decision:
    """A pause always has an end, so one that is forgotten cannot use the contest's time up."""
    schedule, length = _running(at).schedule, 60 * minutes
    if present := schedule.pause_at(at.now):
        title, item = "Lengthen the pause by", _ending_at(at, present.end.timestamp() + length)
    else:
        now = _this_second(at)
        title, item = "Pause for", Item("pauses", _pause(at, now, now + length))
    remarks = ("Attempts are still taken, and have the minute in which the pause began.",)
    keys = _moved(at, length) if keeps_length else {}
    title += f" {plural(minutes, 'minute')}"
    return Decision(title, schedule, keys, item, remarks=remarks + _unmoved(at))


def resume(at: Situation, *, keeps_length: bool) -> Decision:
    schedule, now = at.contest.schedule, _this_second(at)
    if not (present := schedule.pause_at(at.now)):
        raise GradeError("the contest is not paused")
    keys = _moved(at, now - present.end.timestamp()) if keeps_length else {}
    return Decision("End the pause now", schedule, keys, _ending_at(at, now))


def freeze(at: Situation) -> Decision:
    schedule = _running(at).schedule
    if schedule.is_frozen(at.now):
        raise GradeError("the board is frozen already")
    soon = _written(at.contest, _this_second(at) + 1)  # no verdict that was shown is taken back
    return Decision("Freeze the board now", schedule, {"freeze": soon})


def thaw(at: Situation) -> Decision:
    contest = at.contest
    if not contest.schedule.freeze:
        raise GradeError("the board is not frozen")
    remarks = [] if contest.schedule.has_ended(at.now) else ["The contest has not ended yet."]
    if contest.ranker.counts_tries:
        remarks.append("For a ceremony with the resolver, export the contest before the thaw.")
    return Decision("Thaw the board", contest.schedule, {"freeze": None}, remarks=tuple(remarks))


def publish_references(at: Situation, *, is_on: bool) -> Decision:
    contest, remarks = at.contest, []
    if bool(contest.publish_references) == is_on:
        raise GradeError(f"the references are {'published already' if is_on else 'not published'}")
    if is_on and contest.schedule.freeze:
        remarks.append("Those of an event that closes in the freeze wait for the thaw.")
    endless = [
        each.short_name for each in contest.events.values() if not last_deadline(contest, each)
    ]
    if is_on and endless:
        remarks.append(f"Those of {', '.join(endless)} stay hidden, for want of a deadline.")
    title = "Publish the references" if is_on else "Withhold the references"
    keys = {"publish-references": is_on}
    return Decision(title, contest.publish_references, keys, remarks=tuple(remarks))


def final(at: Situation, *, is_on: bool) -> Decision:
    contest = at.contest
    if contest.final == is_on:
        raise GradeError(f"the results are {'final already' if is_on else 'not final'}")
    if not is_on:
        return Decision("Reopen the results", contest.final, {"final": False})
    remarks: tuple[str, ...] = ("No more attempts that count are taken.",)
    if contest.schedule.freeze:
        remarks += ("The public's board stays frozen until you thaw it.",)
    return Decision("Make the results final", contest.final, {"final": True}, remarks=remarks)


def _running(at: Situation) -> Contest:
    schedule = at.contest.schedule
    if schedule.is_early(at.now):
        raise GradeError("the contest has not started")
    if schedule.has_ended(at.now):
        raise GradeError("the contest has ended")
    return at.contest


def _this_second(at: Situation) -> int:
    return int(at.now.timestamp())


def _moved(at: Situation, seconds: float) -> dict[str, object]:
    """The end and the freeze, if they are still to come. Neither is moved into the past."""
    schedule, soon = at.contest.schedule, _this_second(at) + 1
    return {
        key: _written(at.contest, max(time.timestamp() + seconds, soon))
        for key, time in (("freeze", schedule.freeze), ("end", schedule.end))
        if time and time.timestamp() > at.now.timestamp()
    }


def _unmoved(at: Situation) -> tuple[str, ...]:
    """An event's own deadline may well be the same as the end, and still does not move with it."""
    events = at.written.contest.counted_events.values()
    own = {
        "deadline": [event.short_name for event in events if event.deadline],
        "start": [event.short_name for event in events if event.start],
    }
    return tuple(
        f"These events keep a {key} of their own, which only an edit moves: {', '.join(names)}."
        for key, names in own.items()
        if names
    )


def _ending_at(at: Situation, end: float) -> Item:
    """The pause that is under way, with another end."""
    present = at.contest.schedule.pause_at(at.now)
    assert present
    listed = [each.fields("from", "to") for each in at.items("pauses")]
    times = [(each["from"].time(), each["to"].time()) for each in listed]
    place = times.index((present.start, present.end))
    return Item("pauses", _pause(at, present.start.timestamp(), end), place)


def _pause(at: Situation, begin: float, end: float) -> dict[str, str]:
    return {"from": _written(at.contest, begin), "to": _written(at.contest, end)}


def _written(contest: Contest, timestamp: float) -> str:
    """In the contest's zone, unless its clocks show that time twice."""
    time = datetime.fromtimestamp(timestamp, contest.zone)
    is_ambiguous = time.utcoffset() != time.replace(fold=1 - time.fold).utcoffset()
    return format_time(time.astimezone(UTC) if is_ambiguous else time)
