"""Decisions on one attempt, or one contestant. Each raises GradeError if it cannot be made."""

from pathlib import PurePath

from msgspec.structs import replace

from grader.errors import GradeError
from grader.model import Attempt, RuledAs, Status
from grader.plugins.server.live.decisions.decision import Decision, Item, Situation
from grader.text import plural

_RULINGS = {
    RuledAs.ACCEPTED: "Accept the attempt",
    RuledAs.REJECTED: "Reject the attempt",
    RuledAs.IGNORED: "Ignore the attempt",
    RuledAs.ON_TIME: "Count the attempt as on time",
    None: "Withdraw the ruling",
}
_STATUSES = {Status.RANKED: "Rank", Status.UNRANKED: "Unrank", Status.DISQUALIFIED: "Disqualify"}


def rule(at: Situation, attempt: Attempt, verdict: RuledAs | None, reason: str) -> Decision:
    """It takes the place of any ruling on that attempt. With no verdict, it only withdraws that."""
    file, place, remarks = attempt.program.file, None, []
    if earlier := at.contest.rulings_by_file.get(file):
        listed = enumerate(at.items("rulings"))
        on_attempts = [n for n, item in listed if "attempt" in map(str.lower, item.mapping())]
        place = on_attempts[at.contest.attempt_rulings.index(earlier)]
    elif not verdict:
        raise GradeError("that attempt has no ruling")
    if verdict in (RuledAs.ACCEPTED, RuledAs.REJECTED) and not reason:
        raise GradeError("give a reason, which the public will see")
    if any(
        (r.contestant, r.event) == (attempt.contestant, attempt.event) for r in at.contest.rulings
    ):
        remarks.append("A ruling on their points for this event still has the last word.")
    given = {"contestant": attempt.contestant, "attempt": PurePath(file).name}
    given |= {"verdict": verdict and verdict.value} | ({"reason": reason} if reason else {})
    item = Item("rulings", given if verdict else None, place)
    return Decision(_RULINGS[verdict], earlier, item=item, remarks=tuple(remarks))


def give_time(at: Situation, who: str, minutes: int) -> Decision:
    """So many minutes in all, in place of any that they had."""
    was, schedule = at.contest.person(who), at.contest.schedule
    if minutes == was.extra_time:
        raise GradeError(f"{was.name} has {plural(minutes, 'extra minute')} already")
    has_clock = schedule.duration or any(e.deadline for e in at.contest.counted_events.values())
    return Decision(
        f"Give {was.name} {plural(minutes, 'extra minute')} in all",
        was.extra_time,
        {"extra-time": minutes or None},
        contestant=replace(was, extra_time=minutes, has_profile=True),
        remarks=() if has_clock else ("The contest has no deadline for that to move.",),
    )


def set_status(at: Situation, who: str, status: Status) -> Decision:
    if status is (was := at.contest.person(who)).status:
        raise GradeError(f"{was.name} is {status} already")
    effects = {
        Status.RANKED: "They have a rank, and may enter.",
        Status.UNRANKED: "They stay on the board and may enter, with no rank and no star.",
        Status.DISQUALIFIED: "They leave the standings, and cannot enter. Their attempts are kept.",
    }
    return Decision(
        f"{_STATUSES[status]} {was.name}",
        was.status,
        {"status": status.value},
        contestant=replace(was, status=status, has_profile=True),
        remarks=(effects[status],),
    )
