"""Names an entry's mistake, where its wrong outputs are those of a known-wrong solution."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from grader.judging.suites import Suite
from grader.model import Case, Mistake, Outcome, Result
from grader.scheduling.dispatch import Dispatcher


def signatures(judged: Iterable[tuple[Case, Outcome]]) -> dict[str, str]:
    return {case.name: outcome.signature for case, outcome in judged if outcome.signature}


def record_mistakes(suites: Sequence[Suite], dispatcher: Dispatcher) -> dict[str, list[Mistake]]:
    """Each event's mistakes, with the signatures of their wrong answers."""
    jobs = [suite.job(m.program) for suite in suites for m in suite.event.mistakes if m.program]
    outcomes = iter(dispatcher.run(jobs))

    def recorded(suite: Suite, mistake: Mistake) -> Mistake:
        if not mistake.program:
            return mistake
        judged = zip(suite.cases, suite.complete(next(outcomes)), strict=True)
        return replace(mistake, signatures=signatures(judged))

    return {s.event.name: [recorded(s, each) for each in s.event.mistakes] for s in suites}


def with_hints(
    results: Sequence[Result], suites: Mapping[str, Suite], dispatcher: Dispatcher
) -> list[Result]:
    """The mistakes are run only for events where somebody needs a hint."""
    wrong = [signatures(result.judged()) for result in results]
    needed = sorted({result.event for result, own in zip(results, wrong, strict=True) if own})
    mistakes = record_mistakes([suites[name] for name in needed], dispatcher)
    return [
        replace(result, hint=best_hint(own, mistakes[result.event])) if own else result
        for result, own in zip(results, wrong, strict=True)
    ]


def best_hint(own: Mapping[str, str], mistakes: Iterable[Mistake]) -> str:
    likeness = {mistake.hint: _likeness(own, mistake.signatures) for mistake in mistakes}
    best = [hint for hint, score in likeness.items() if score and score == max(likeness.values())]
    return best[0] if len(best) == 1 else ""


def _likeness(own: Mapping[str, str], known: Mapping[str, str]) -> float:
    """The share of failures in common, or 0 where that could be a coincidence."""
    shared = sum(own.get(case) == signature for case, signature in known.items())
    share = shared / len(own.keys() | known.keys())
    # An entry may make this mistake and another: then it shares all of the mistake's failures.
    # But the same wrong output elsewhere, as from never answering, shows a wider fault.
    wider = not {*known.values()}.isdisjoint(own[case] for case in own.keys() - known.keys())
    convincing = (shared == len(known) >= 2 and not wider) or (shared >= 3 and share >= 2 / 3)
    return share if convincing else 0
