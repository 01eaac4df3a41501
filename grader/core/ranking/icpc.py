"""Counts tries and minutes, as the ICPC's Contest Control System Requirements have it."""

from collections.abc import Collection, Iterable, Mapping

from grader.model import Contest, Result, Ruling, Tries, Verdict

_FREE = (Verdict.COMPILE_ERROR, Verdict.LATE)  # they count as no try, and add no penalty


def counted(
    results: Iterable[Result], ruling: Ruling | None, contest: Contest
) -> tuple[Tries, Result | None]:
    """One contestant's tries at one event, and the attempt that solved it.

    A ruling of full points makes the last attempt a solve, if no earlier one is. Any other ruling
    leaves the event unsolved.
    """
    history = sorted(results, key=lambda result: result.arrival)
    granted = ruling and ruling.points > 0 and ruling.points >= contest.events[ruling.event].worth
    judged = waiting = 0
    for result in history:
        accepted = result.verdict is Verdict.ACCEPTED
        solves_by_ruling = granted and (accepted or result is history[-1])
        if solves_by_ruling or (accepted and not ruling):
            return Tries(judged + 1, waiting, contest.schedule.minute(result.received)), result
        if result.pending or (result.unjudged and not _is_own_fault(result, history, contest)):
            waiting += not ruling
        elif result.verdict not in _FREE:
            judged += 1
    return Tries(judged, waiting, 0 if granted else None), None


def _is_own_fault(result: Result, history: Iterable[Result], contest: Contest) -> bool:
    """With no reference, a judge may have been taken for broken. A solve shows that it is not."""
    if not result.only_checker_failed or contest.events[result.event].references:
        return False
    return any(each.verdict is Verdict.ACCEPTED and not each.ruling for each in history)


def totals(own: Collection[Tries], penalty: int) -> tuple[int, int, int]:
    """The events solved, the penalty, and the minute of the last solve."""
    solves = [(each.minute, each.judged) for each in own if each.minute is not None]
    cost = sum(minute + penalty * max(judged - 1, 0) for minute, judged in solves)
    return len(solves), cost, max((minute for minute, _ in solves), default=0)


def first_solves(solves: Mapping[str, Mapping[str, float]]) -> dict[str, list[str]]:
    """The events that nobody solved sooner, by contestant, from the times of their solves."""
    earliest: dict[str, float] = {}
    for own in solves.values():
        for event, time in own.items():
            earliest[event] = min(time, earliest.get(event, time))
    return {who: [e for e in own if own[e] == earliest[e]] for who, own in solves.items()}
