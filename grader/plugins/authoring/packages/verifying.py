"""Runs all the checks of one package."""

from grader.errors import GradeError
from grader.grading import Judge
from grader.model import Event, Finding, Level, LimitOrigin
from grader.plugins.authoring.packages.inputs import InputChecks
from grader.plugins.authoring.packages.outputs import output_findings
from grader.plugins.authoring.packages.solutions import SolutionChecks
from grader.plugins.authoring.verification import Verification
from grader.text import plural


def verify_package(judge: Judge, event: Event, *, mutate: bool, retimed: bool) -> Verification:
    try:
        return _verified(judge, event, mutate, retimed)
    except GradeError as error:
        return Verification((Finding(Level.FAIL, str(error)),), event)


def _verified(judge: Judge, event: Event, mutate: bool, retimed: bool) -> Verification:
    inputs = None if event.recipes else InputChecks(judge, event)
    if event.recipes or event.timing.origin is LimitOrigin.PENDING:
        # They can be built while inputs are made, or the right ones are timed.
        for solution in event.solutions:
            if solution.program:
                judge.build(event.completed(solution.program))
    suite = judge.suite(event.name, retimed=retimed)
    for name, outcome in suite.unanswered.items():  # which every solution would only repeat
        told = f"{plural(len(suite.unanswered), 'case')} cannot be judged, such as {name}"
        return Verification((Finding(Level.FAIL, f"{told}: {outcome.message}"),), suite.event)
    inputs = inputs or InputChecks(judge, suite.event)
    solutions = SolutionChecks(judge, suite)
    samples = sum(not case.hidden for case in suite.cases)
    findings = [
        Finding(Level.OK, f"{plural(len(suite.cases), 'case')}, with {plural(samples, 'sample')}"),
        *event.findings,
        *([] if event.statements else [Finding(Level.NOTE, "there is no statement")]),
        *inputs.findings(),
        *output_findings(judge, suite),
        *solutions.findings,
    ]
    if mutate:
        findings.append(Finding(Level.NOTE, "--mutate does nothing for a problem package"))
    return Verification(
        tuple(findings), suite.event, tuple(solutions.rows), solutions.fitting_limit
    )
