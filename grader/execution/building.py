"""Compiles a program, in a sandbox of its own."""

from msgspec import Struct
from msgspec.structs import replace

from grader.execution.host import Host, other_files
from grader.execution.messages import Messages, our_failure
from grader.languages import Language
from grader.languages.values import Unavailable
from grader.model import Artifact, Limits, MemoryBlob, Outcome, Program, Rules, Verdict, failed
from grader.sandbox.values import CannotStart, Exceeded

COMPILER_LIMITS = Limits(time=20, memory=1024, disk=256)
MORE_PATIENCE = 4
STARVED = "the machine was too busy to run it; grade again, or pass a lower --jobs"


class Build(Struct, frozen=True, omit_defaults=True):
    """What a build left, or else the outcome that each of the program's cases gets."""

    artifact: Artifact = Artifact()
    failure: Outcome | None = None


class Compiled(Struct, frozen=True):
    """A program's artifact, with that of its language's blank program to measure starting by."""

    program: Artifact = Artifact()
    blank: Artifact = Artifact()


def blank_program(language: Language) -> Program:
    return Program.of_source(f"blank{language.extensions[0]}", language.name, language.blank)


def build(host: Host, program: Program) -> Build:
    """Compile a program whose language has a `product`."""
    try:
        return _build(host, program)
    except Exception as error:  # one entry's trouble must not stop the others
        return Build(failure=our_failure(error))


def _build(host: Host, program: Program) -> Build:
    language = host.languages[program.language]
    with host.box_for(program, Rules(limits=COMPILER_LIMITS)) as (box, setup):
        command = language.build_command(setup, program.source)
        if command is None:
            raise ValueError(f"the language {language.name} has a product, but no build command")
        files = {**other_files(program), **command.files}
        command = replace(command, files=files, collect=language.product)
        try:
            run = box.run(command, COMPILER_LIMITS, patience=MORE_PATIENCE)
        except CannotStart as error:
            raise Unavailable(broken(language, str(error))) from error
        messages = Messages(language, program, setup, box)
    if run.exceeded is Exceeded.WALL:
        return Build(failure=failed(Verdict.JUDGE_ERROR, STARVED, general=True))
    if run.exceeded and not run.doubt:
        reason = "compiling it takes too much time or space"
        return Build(failure=failed(Verdict.COMPILE_ERROR, reason, general=True))
    if not run.ended_well or run.collected is None:
        return Build(failure=messages.compile_error(run))
    return Build(Artifact({language.product: host.spool.keep(MemoryBlob(run.collected))}))


def joined(language: Language, program: Build, blank: Build) -> Compiled | Outcome:
    """Both artifacts, or the outcome of every case. A compiler that fails on nothing is broken."""
    if blank.failure and blank.failure.verdict is Verdict.COMPILE_ERROR:
        return failed(Verdict.UNAVAILABLE, broken(language, blank.failure.message), general=True)
    return blank.failure or program.failure or Compiled(program.artifact, blank.artifact)


def broken(language: Language, reason: str) -> str:
    return f"{language.program} does not work in the sandbox: {reason}"
