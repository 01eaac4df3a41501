"""Grades a whole contest."""

from grader.feedback.hints import with_hints
from grader.judging.judge import Judge
from grader.model import Attempt, Report


def grade_contest(judge: Judge) -> Report:
    contest = judge.contest
    suites = {name: judge.suite(name) for name in contest.events}
    references = [
        Attempt(None, event.name, program)
        for event in contest.events.values()
        for program in event.references
    ]
    judged = judge.results([*references, *contest.attempts])
    results = with_hints(judge, judged[len(references) :], suites)
    results.sort(key=lambda result: (result.contestant, result.event, result.file))
    return judge.report(judged[: len(references)], results)
