"""Names an entry's mistake, where its wrong outputs are those of a known-wrong solution."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from grader.judging.judge import Judge
from grader.judging.suites import Suite
from grader.model import Attempt, Mistake, Result


def signatures(result: Result) -> dict[str, str]:
    """Those of its wrong answers, by the case's name."""
    return {case.name: outcome.signature for case, outcome in result.judged() if outcome.signature}


def record_mistakes(judge: Judge, suites: Iterable[Suite]) -> dict[str, list[Mistake]]:
    """Each event's mistakes, with the signatures of their wrong answers."""
    recorded: dict[str, list[Mistake]] = {}
    running = []
    for suite in suites:
        event = suite.event
        recorded[event.name] = [each for each in event.mistakes if each.program is None]
        for mistake in event.mistakes:
            if mistake.program:
                attempt = Attempt(None, event.name, mistake.program)
                running.append((mistake, judge.submit(attempt, suite)))
    for mistake, future in running:
        result = future.result()
        recorded[result.event].append(replace(mistake, signatures=signatures(result)))
    return recorded


def with_hints(
    judge: Judge, results: Sequence[Result], suites: Mapping[str, Suite]
) -> list[Result]:
    """The mistakes are run only for events where somebody needs a hint."""
    needed = sorted({result.event for result in results if signatures(result)})
    mistakes = record_mistakes(judge, [suites[name] for name in needed])
    return [
        replace(result, hint=best_hint(signatures(result), mistakes.get(result.event, ())))
        for result in results
    ]


def best_hint(own: Mapping[str, str], mistakes: Iterable[Mistake]) -> str:
    """The hint of the one mistake that fits best, or nothing."""
    likeness: dict[str, float] = {}
    for mistake in mistakes:
        if share := _likeness(own, mistake.signatures):
            likeness[mistake.hint] = max(share, likeness.get(mistake.hint, 0))
    best = [hint for hint, share in likeness.items() if share == max(likeness.values())]
    return best[0] if len(best) == 1 else ""


def _likeness(own: Mapping[str, str], known: Mapping[str, str]) -> float:
    """The share of failures in common, or 0 where that could be a coincidence."""
    shared = sum(own.get(case) == signature for case, signature in known.items())
    if shared < 2:
        return 0
    share = shared / len(own.keys() | known.keys())
    if shared >= 3 and share >= 2 / 3:
        return share
    # An entry may make this mistake and another: then it shares all of the mistake's failures.
    # But the same wrong output elsewhere, as from never answering, shows a wider fault.
    elsewhere = {own[case] for case in own.keys() - known.keys()}
    return share if shared == len(known) and elsewhere.isdisjoint(known.values()) else 0
