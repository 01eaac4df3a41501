"""Grades a whole contest."""

from grader.judging.court import Court
from grader.judging.hints import with_hints
from grader.judging.results import lateness, make_result
from grader.model import Report


def grade_contest(court: Court) -> Report:
    contest = court.contest
    suites = {name: court.suite(event) for name, event in contest.events.items()}
    programs = [(s, program, None) for s in suites.values() for program in s.event.references]
    entries, results = [], []
    for entry in contest.entries:
        suite = suites[entry.event]
        if late := lateness(suite.event, entry):
            language = court.plugins.languages[entry.program.language]
            outcomes = (late,) * len(suite.cases)
            results.append(make_result(suite, language, entry.program, outcomes, entry.contestant))
        else:
            entries.append((suite, entry.program, entry.contestant))
    judged = court.judge([*programs, *entries])
    results += with_hints(judged[len(programs) :], suites, court.dispatcher)
    results.sort(key=lambda result: (result.contestant, result.event, result.file))
    return court.report(judged[: len(programs)], results)
