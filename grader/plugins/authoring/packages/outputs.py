"""Puts outputs to a package's validator: those that it must accept or reject, and junk."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader.grading import Job, Judge, Stops, Suite
from grader.model import Blob, Case, Environment, Finding, Level, Program, Validation, Verdict
from grader.plugins.authoring.junk import junk_programs
from grader.text import plural

_ECHO = "import sys\nsys.stdout.buffer.write(open('output', 'rb').read())\n"


def output_findings(judge: Judge, suite: Suite) -> Iterator[Finding]:
    if "python" not in judge.plugins.languages:
        yield Finding(Level.NOTE, "the validator is not tried, which needs the plugin for python")
        return
    validation, tests = suite.rules.validation or Validation(), suite.event.validator_tests
    if not validation.is_dialogue:
        # The default validator is sure to accept the answer itself.
        valid = [
            (case, output)
            for case, output in tests.valid_outputs
            if validation.programs or output != case.answer
        ]
        yield from _held_to(judge, suite, valid, Verdict.ACCEPTED)
        yield from _held_to(judge, suite, tests.invalid_outputs, Verdict.WRONG_ANSWER)
    if validation.programs:
        yield _junk(judge, suite)


def _held_to(
    judge: Judge, suite: Suite, outputs: Sequence[tuple[Case, Blob]], verdict: Verdict
) -> Iterator[Finding]:
    if not outputs:
        return
    cases = tuple(
        Case(
            *(case.name, case.data, case.answer),
            environment=Environment(files={"output": output}),
            validator_args=case.validator_args,
        )
        for case, output in outputs
    )
    echo = Program.of_source("echo.py", "python", _ECHO)
    rules = replace(suite.rules, delivery=replace(suite.rules.delivery, output_file=None))
    outcomes = judge.run(Job(rules, echo, cases, stops=Stops.never())).result()
    action = "accept" if verdict is Verdict.ACCEPTED else "reject"
    judged = zip(cases, outcomes, strict=True)
    faults = [(case, outcome) for case, outcome in judged if outcome.verdict is not verdict]
    if not faults:
        count = plural(len(cases), "output")
        yield Finding(Level.OK, f"the validator {action}s {count}, as it should")
    elif faults[0][1].verdict.undecided:
        del faults[1:]  # a validator that cannot run would be reported once for each case
    for case, outcome in faults:
        level = Level.NOTE if outcome.verdict is Verdict.UNAVAILABLE else Level.FAIL
        cause = f": {outcome.message}" if outcome.message else ""
        yield Finding(level, f"the validator does not {action} the output of {case.name}{cause}")


def _junk(judge: Judge, suite: Suite) -> Finding:
    """A validator that crashes on junk would give entries a judge error."""
    case = suite.cases[0]
    running = {
        kind: judge.run(Job(suite.rules, program, (case,)))
        for kind, program in junk_programs().items()
    }
    outcomes = {kind: future.result()[0] for kind, future in running.items()}
    for kind, outcome in outcomes.items():
        if outcome.verdict.undecided:
            would_get = f"{kind} on {case.name} would get {outcome.verdict}"
            return Finding(Level.NOTE, f"{would_get}: {outcome.message}")
    if accepted := [kind for kind, each in outcomes.items() if each.verdict is Verdict.ACCEPTED]:
        return Finding(Level.NOTE, f"on {case.name}, the validator accepts {', '.join(accepted)}")
    return Finding(Level.OK, "empty and junk output are rejected")
