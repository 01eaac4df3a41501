"""Runs all the checks of one package."""

from grader.grading import Judge
from grader.model import Event, Finding, Level, LimitOrigin
from grader.plugins.authoring.packages.inputs import InputChecks
from grader.plugins.authoring.packages.outputs import output_findings
from grader.plugins.authoring.packages.solutions import SolutionChecks
from grader.plugins.authoring.verification import Verification
from grader.text import plural


def verify_package(judge: Judge, event: Event, *, mutate: bool, retimed: bool) -> Verification:
    inputs = InputChecks(judge, event)
    if event.timing.origin is LimitOrigin.PENDING:
        # They can be built while the right ones are timed.
        for solution in event.solutions:
            if solution.program:
                judge.build(event.completed(solution.program))
    suite = judge.suite(event.name, retimed=retimed)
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
