"""Asks a language whether some source is a program, by its own check and in a sandbox."""

import re

from grader.core.languages.values import Unavailable
from grader.core.running.building import Compiled, blank_program, build, joined
from grader.core.running.host import Host
from grader.core.running.runner import open_runner
from grader.core.running.script_errors import reports_a_fault
from grader.core.sandbox.values import SandboxError
from grader.model import Outcome, Program, Rules, Verdict


def syntax_error(host: Host, name: str, source: str) -> str:
    """The error in one line, or nothing if it parses. Raises Unavailable if we cannot tell.

    It needs the sandbox, since a check may run some of the source.
    """
    language = host.languages[name]
    program = Program.of_source(f"entry{language.extensions[0]}", name, source)
    try:
        failure = _compile(host, program) if language.product else _check(host, program)
    except SandboxError as error:
        raise Unavailable(str(error)) from error
    if failure is None:
        return ""
    lacking = language.missing_module and re.search(language.missing_module, failure.message)
    if lacking or failure.verdict is not Verdict.COMPILE_ERROR:
        raise Unavailable(failure.message)
    return failure.message


def _compile(host: Host, program: Program) -> Outcome | None:
    built = build(host, program)
    if built.failure is None:
        return None
    language = host.languages[program.language]
    compiled = joined(language, built, build(host, blank_program(language)))
    return compiled if isinstance(compiled, Outcome) else None


def _check(host: Host, program: Program) -> Outcome | None:
    with open_runner(host, Rules(), program, Compiled()) as runner:
        run = runner.check_syntax()
        if run is None:
            raise Unavailable(f"{program.language} has no syntax check")
        if run.ended_well:
            return None
        if not reports_a_fault(run):
            raise Unavailable("the check did not come to an end")
        errors = runner.language.decode_output(run.stderr)
        if part := runner.language.missing_part(program.source, errors):
            raise Unavailable(part.message)
        return runner.messages.compile_error(run)
