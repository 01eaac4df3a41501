"""Counts tries and minutes, as the ICPC's Contest Control System Requirements have it."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from grader.model import Contest, Result, Ruling, Tries, Verdict
from grader.model.stamps import arrival_order

_FREE = (Verdict.COMPILE_ERROR, Verdict.LATE)

Key = tuple[str, str]  # a contestant and an event


def tries(entries: Mapping[Key, Sequence[Result]], contest: Contest) -> dict[Key, Tries]:
    rulings = {(each.contestant, each.event): each for each in contest.rulings}
    found: dict[Key, Tries] = {}
    solved_at: dict[Key, float] = {}
    for key in dict.fromkeys([*entries, *rulings]):
        history = sorted(entries.get(key, ()), key=lambda r: arrival_order(r.file, r.received))
        found[key], solve = _counted(history, rulings.get(key), contest)
        if solve and solve.received:
            solved_at[key] = solve.received.timestamp()
    earliest: dict[str, float] = {}
    for (_, event), time in solved_at.items():
        earliest[event] = min(time, earliest.get(event, time))
    for key, time in solved_at.items():
        if time == earliest[key[1]]:
            found[key] = replace(found[key], first=True)
    return found


def totals(own: Collection[Tries], penalty: int) -> tuple[int, int, int]:
    """The events solved, the penalty, and the minute of the last solve."""
    solves = [(each.minute, each.judged) for each in own if each.minute is not None]
    cost = sum(minute + penalty * max(judged - 1, 0) for minute, judged in solves)
    return len(solves), cost, max((minute for minute, _ in solves), default=0)


def _counted(
    history: Sequence[Result], ruling: Ruling | None, contest: Contest
) -> tuple[Tries, Result | None]:
    """The tries, and the attempt that solved the event.

    A ruling of full points makes the last attempt a solve, if no earlier one is. Any other ruling
    leaves the event unsolved.
    """
    granted = ruling and ruling.points > 0 and ruling.points >= contest.events[ruling.event].worth
    judged = waiting = 0
    for result in history:
        accepted = result.verdict is Verdict.ACCEPTED
        if (accepted and not ruling) or (granted and (accepted or result is history[-1])):
            minute = contest.schedule.minute(result.received)
            return Tries(judged + 1, waiting, minute), result
        if result.pending or result.verdict.undecided:
            waiting += not ruling
        elif result.verdict not in _FREE:
            judged += 1
    return Tries(judged, waiting, 0 if granted else None), None
