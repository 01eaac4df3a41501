"""Audits a graded contest."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.audit.close_calls import close_calls
from grader.audit.clusters import alike, clusters
from grader.audit.doubts import doubts
from grader.audit.escapes import Hunt, hunt
from grader.audit.findings import Audit, CloseCall, Doubt, Entry, Shrinker
from grader.audit.independence import Independence
from grader.audit.similarity import Similar, similar_entries
from grader.feedback.fitting import behaviour, best_hint
from grader.feedback.hints import record_mistakes
from grader.feedback.shrinking import smallest_failure
from grader.judging.judge import Judge
from grader.judging.suites import Suite
from grader.model import Attempt, Report, Result, Verdict

BUDGET = 30.0  # seconds
_LONGEST_SHRINK = 5.0


def audit(
    judge: Judge, report: Report, budget: float, shrink: Shrinker = smallest_failure
) -> Audit:
    """The search for escapes has `budget` seconds, and the shrinking has as many again."""
    suites, results = judge.suites(), {each.file: each for each in report.results}
    similar: list[Similar] = []
    found_doubts: list[Doubt] = []
    calls: list[CloseCall] = []
    hunts, groups, doubted = {}, {}, {}
    for name, suite in suites.items():
        attempts = [each for each in report.contest.attempts if each.event == name]
        similar += (pairs := similar_entries(suite.event, attempts))
        entries = _entries(judge, suite, [(a, results[a.program.file]) for a in attempts])
        references = [each for each in report.references if each.event == name]
        found_doubts += (
            own := list(doubts(judge, suite, entries, references, Independence(pairs)))
        )
        doubted[name] = {each.case.name for each in own}
        # Those that fail only where the answer is in doubt are as good as accepted.
        right = [each.attempt for each in entries if each.result.verdict is Verdict.ACCEPTED]
        right += {a.program.file: a for doubt in own for a in doubt.attempts}.values()
        hunts[name], groups[name] = Hunt(judge, suite, right), alike(entries, doubted[name])
        calls += close_calls(judge, suite, entries)
    hunt(hunts, budget)
    to_shrink = sum(len(hunts[name].caught) + len(groups[name]) for name in suites)
    seconds = min(budget / max(to_shrink, 1), _LONGEST_SHRINK)
    return Audit(
        title=report.contest.title,
        events={name: suite.event for name, suite in suites.items()},
        doubts=tuple(found_doubts),
        escapes=tuple(each for name in suites for each in hunts[name].escapes(shrink, seconds)),
        clusters=tuple(
            each
            for name, suite in suites.items()
            for each in clusters(judge, suite, groups[name], doubted[name], shrink, seconds)
        ),
        similar=tuple(sorted(similar, key=lambda pair: -pair.score)),
        close_calls=tuple(calls),
        searches={name: each.search for name, each in hunts.items()},
        failing_references=tuple(
            each
            for each in report.references
            if any(case.name not in doubted[each.event] for case, _ in each.reference_failures())
        ),
        unjudged=sum(each.undecided or each.pending for each in report.results),
    )


def _entries(judge: Judge, suite: Suite, judged: Sequence[tuple[Attempt, Result]]) -> list[Entry]:
    """Those that were run in full, and that the jury has not ruled on."""
    judged = [
        (attempt, result)
        for attempt, result in judged
        if not (result.ruling or result.pending or result.undecided)
        and result.verdict not in (Verdict.LATE, Verdict.COMPILE_ERROR)
    ]
    if not any(behaviour(result).wrong for _, result in judged):
        return [Entry(attempt, result) for attempt, result in judged]
    mistakes = record_mistakes(judge, [suite])[suite.event.name]
    entries = []
    for attempt, result in judged:
        own = behaviour(result)
        # One wrong output is too little to give its author a hint, yet the mistake is known.
        same = (each.hint for each in mistakes if own.wrong and each.signatures == own.wrong)
        hint = best_hint(own, mistakes) or next(same, "")
        entries.append(Entry(attempt, replace(result, hint=hint)))
    return entries
