"""Names an entry's mistake, where its wrong outputs are those of a known-wrong solution."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from concurrent.futures import as_completed

from msgspec.structs import replace

from grader.core.feedback.fitting import behaviour, best_hint
from grader.core.judging.judge import Judge
from grader.core.judging.suites import Suite
from grader.core.scheduling.stops import Stops
from grader.model import Attempt, Mistake, Result, Verdict

_FEWEST_CASES_TO_SCREEN_BY = 3  # on fewer, too few mistakes fail to pay for the extra sandboxes


def record_mistakes(
    judge: Judge, suites: Sequence[Suite], passed: Mapping[str, Set[str]] | None = None
) -> dict[str, list[Mistake]]:
    """Each event's mistakes, with the signatures of their wrong answers.

    `passed` names cases for each event. A mistake that is wrong on one of them may be left out.
    """
    recorded = {
        suite.event.name: [each for each in suite.event.mistakes if each.program is None]
        for suite in suites
    }
    running = []
    for suite, mistake in _screened(judge, suites, passed or {}):
        assert mistake.program
        attempt = Attempt(None, suite.event.name, mistake.program)
        running.append((mistake, judge.submit(attempt, suite)))
    for mistake, future in running:
        result = future.result()
        recorded[result.event].append(replace(mistake, signatures=behaviour(result).wrong))
    return recorded


def with_hints(
    judge: Judge, results: Sequence[Result], suites: Mapping[str, Suite]
) -> list[Result]:
    """The results with their hints. An event's mistakes are run only if somebody needs one."""
    passed_by_all: dict[str, frozenset[str]] = {}
    for result in filter(_has_wrong_answers, results):
        passed = behaviour(result).passed
        passed_by_all[result.event] = passed & passed_by_all.get(result.event, passed)
    needed = [suites[name] for name in sorted(passed_by_all)]
    mistakes = record_mistakes(judge, needed, passed_by_all)
    return [
        replace(result, hint=best_hint(behaviour(result), mistakes[result.event]))
        if _has_wrong_answers(result)
        else result
        for result in results
    ]


def _screened(
    judge: Judge, suites: Iterable[Suite], passed: Mapping[str, Set[str]]
) -> Iterator[tuple[Suite, Mistake]]:
    """The mistakes that a short run does not rule out, each with the cases that it has yet to run.

    One that is wrong where all who need a hint are right can be nobody's, whatever else it does.
    """
    screening, unscreened = {}, []
    for suite in suites:
        names = passed.get(suite.event.name, ())
        for mistake in suite.event.mistakes:
            if mistake.program is None:
                continue
            job = suite.job(mistake.program)
            cases = tuple(case for case in job.cases if case.name in names)
            # Where a failure ends a group, whether a case is run depends on those before it.
            if len(cases) < _FEWEST_CASES_TO_SCREEN_BY or job.stops.at_failure:
                unscreened.append((suite, mistake))
            else:
                short = replace(job, cases=cases, stops=Stops.at_first_failure(cases))
                screening[judge.run(short)] = suite, mistake, cases
    for future in as_completed(screening):
        suite, mistake, cases = screening[future]
        if not any(outcome.signature for outcome in future.result()):
            outcomes = zip(cases, future.result(), strict=True)
            right = {case.name for case, each in outcomes if each.verdict is Verdict.ACCEPTED}
            rest = tuple(case for case in suite.cases if case.name not in right)
            yield replace(suite, cases=rest), mistake
    yield from unscreened


def _has_wrong_answers(result: Result) -> bool:
    return any(outcome.signature for outcome in result.outcomes)
