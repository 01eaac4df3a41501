"""Grades a whole contest."""

from grader.feedback.hints import with_hints
from grader.judging.judge import Judge
from grader.judging.scoring import lateness, make_result
from grader.model import Report


def grade_contest(judge: Judge) -> Report:
    contest = judge.contest
    suites = {name: judge.suite(event) for name, event in contest.events.items()}
    programs = [(s, program, None) for s in suites.values() for program in s.event.references]
    entries, results = [], []
    for entry in contest.entries:
        suite = suites[entry.event]
        if late := lateness(suite.event, entry):
            language = judge.plugins.languages[entry.program.language]
            outcomes = (late,) * len(suite.cases)
            results.append(make_result(suite, language, entry.program, outcomes, entry.contestant))
        else:
            entries.append((suite, entry.program, entry.contestant))
    judged = judge.judge([*programs, *entries])
    results += with_hints(judged[len(programs) :], suites, judge.dispatcher)
    results.sort(key=lambda result: (result.contestant, result.event, result.file))
    return judge.report(judged[: len(programs)], results)
