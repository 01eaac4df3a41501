"""Says of each of a contestant's attempts when it came, and what part it plays in their score."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec.structs import replace

from grader.core.ranking.standings import best_first
from grader.model import Contest, FeedbackLevel, History, Result, Score
from grader.model.attempt import NOTHING_AT_STAKE


def roles(results: Iterable[Result], contest: Contest) -> dict[str, str]:
    """By file, in a few words that anyone may read. One whose verdict is to come has none."""
    found: dict[str, str] = {}
    counted: defaultdict[tuple[str | None, str], list[Result]] = defaultdict(list)
    for each in sorted(results, key=attrgetter("arrival")):
        if each.uncounted:
            found[each.file] = f"{each.uncounted}, so it does not count"
        else:
            counted[each.contestant, each.event].append(each)
    ruled = {(each.contestant, each.event) for each in contest.rulings}
    for subject, own in counted.items():
        history = History(contest, subject[1], own, None)
        parts = _among_tries(history) if contest.ranker.counts_tries else _by_points(history)
        for each, part in zip(own, parts, strict=True):
            if not (each.pending or each.unjudged):
                found[each.file] = "replaced by the ruling" if subject in ruled else part
    return found


def minute_of(result: Result, contest: Contest) -> int | None:
    """On its contestant's clock, if one ran."""
    contestant = contest.contestants.get(result.contestant or "")
    has_clock = contest.schedule.start_of(contestant) and result.uncounted not in NOTHING_AT_STAKE
    return (
        contest.schedule.minute(result.received, contestant)
        if has_clock and result.received
        else None
    )


def _among_tries(history: History) -> Iterator[str]:
    """The ranking is asked about each by itself, since only it knows which tries are free."""
    solve, is_solved = history.solve, False
    for each in history.results:
        tries = history.contest.ranker.score(replace(history, results=[each])).tries
        if is_solved:
            yield "came after the solve"
        elif is_solved := each is solve:
            yield "counts as the solve"
        else:
            yield "counts as a try" if tries and tries.judged else "costs no try"


def _by_points(history: History) -> list[str]:
    """Nothing is said of a lone attempt, nor where a ranking does not say which ones it goes by."""
    results = history.results
    if len(results) == 1:
        return [""]
    score = history.contest.ranker.score(history)
    if score.credits:
        return [_credited(each, score, history.contest.feedback) for each in results]
    if score.points != history.points:
        return [""] * len(results)
    (best, *_), *_ = best_first(results).values()
    return ["counts" if each is best else "does not count" for each in results]


def _credited(result: Result, score: Score, level: FeedbackLevel) -> str:
    groups = [each.group for each in score.credits if each.file == result.file]
    if not (groups and score.is_merged):
        return "counts" if groups else "does not count"
    return "counts in part" if level is FeedbackLevel.VERDICT else f"counts for {', '.join(groups)}"
