"""Grades a whole contest."""

from grader.core.feedback.hints import with_hints
from grader.core.judging.judge import Judge
from grader.model import Attempt, Report


def grade_contest(judge: Judge) -> Report:
    contest = judge.contest
    suites = judge.suites()
    references = [
        Attempt(None, event.name, program)
        for event in contest.events.values()
        for program in event.references
    ]
    # The references go last, so that no core is idle while the hints wait for the slowest entry.
    with judge.together():
        entries = [judge.submit_entry(attempt) for attempt in contest.attempts]
        checks = [judge.submit(attempt) for attempt in references]
    results = with_hints(judge, [future.result() for future in entries], suites)
    results.sort(key=lambda result: (result.contestant, result.event, result.file))
    return judge.report([future.result() for future in checks], results)
