"""Compiles a program, in a sandbox of its own."""

from msgspec import Struct
from msgspec.structs import replace

from grader.core.languages.base import Language
from grader.core.languages.values import Setup, Unavailable
from grader.core.running.causes import Causes
from grader.core.running.host import Host
from grader.core.running.messages import Messages, our_failure
from grader.core.running.sources import Sources
from grader.core.sandbox.values import CannotStart, Command, Exceeded, NameClash
from grader.model import (
    COMPILER_LIMITS,
    Artifact,
    MemoryBlob,
    Outcome,
    Program,
    Rules,
    Verdict,
    failed,
)

_COMPILING = Rules(limits=COMPILER_LIMITS)
# GCC deletes what its assembler was writing, so only its words show which limit that was.
_FILE_TOO_LARGE = b"internal compiler error: File size limit exceeded"
MORE_PATIENCE = 4
STARVED = "the machine was too busy to run it; grade again, or pass a lower --jobs"


class Build(Struct, frozen=True, omit_defaults=True):
    """What a build left, or else the outcome that each of the program's cases gets."""

    artifact: Artifact = Artifact()
    failure: Outcome | None = None

    @property
    def size(self) -> int:
        """The bytes that keeping it takes, roughly."""
        said = self.failure and self.failure.evidence
        files = sum(data.size for data in self.artifact.files.values())
        return files + len(said.errors if said else "")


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
    except NameClash as error:
        return _refused(str(error))
    except Exception as error:  # one entry's trouble must not stop the others
        return Build(failure=our_failure(error))


def _build(host: Host, program: Program) -> Build:
    language = host.languages[program.language]
    setup = host.setup(program, _COMPILING)
    preparation = language.preparation(setup, program.source)
    prepared = host.prepared(language.name, setup, preparation) if preparation else ""
    built = _compile(host, program, prepared)
    if built.failure and prepared and preparation and preparation.optional:
        return _compile(host, program, "")  # the preparation itself may have been the cause
    return built


def _compile(host: Host, program: Program, prepared: str) -> Build:
    language = host.languages[program.language]
    with host.box_for(program, _COMPILING, prepared, forks=False) as (box, setup):
        try:
            run = box.run(
                _command(language, program, setup), COMPILER_LIMITS, patience=MORE_PATIENCE
            )
        except CannotStart as error:
            raise Unavailable(broken(language, str(error))) from error
        messages = Messages(language, program)
    if run.exceeded is Exceeded.WALL:
        return Build(failure=failed(Verdict.JUDGE_ERROR, STARVED, general=True))
    if run.exceeded and not run.machine_trouble:
        return _refused(f"compiling it takes over {_passed(run.exceeded)}")
    if not (run.ended_well and run.collected):
        if _FILE_TOO_LARGE in run.stderr:
            return _refused(f"compiling it takes over {_passed(Exceeded.DISK)}")
        if run.ended_well and not (run.machine_trouble or run.stderr or run.stdout):
            return _refused(f"the build left nothing in {language.product}")
        causes = Causes(program.own_source, language, setup.runtime, host.languages.values())
        return Build(failure=causes.added_to(messages.compile_error(run), run))
    try:
        files = language.finish_build(setup, run.collected)
    except ValueError as error:
        return _refused(str(error))
    return Build(Artifact({name: host.spool.keep(MemoryBlob(files[name])) for name in files}))


def _command(language: Language, program: Program, setup: Setup) -> Command:
    command = language.build_command(setup, program.source)
    if command is None:
        raise ValueError(f"the language {language.name} has a product, but no build command")
    product, others = language.product, Sources(language, program).others
    others.pop(product, None)  # an earlier build's
    if any(name.startswith(f"{product}/") for name in others):
        raise NameClash(product)
    return replace(
        command,
        env={**setup.runtime.build_environment, **command.env},
        files={**others, **command.files},
        folders=(*command.folders, product) if product.endswith("/") else command.folders,
        collect=product,
        forked=False,
    )


def _refused(reason: str) -> Build:
    return Build(failure=failed(Verdict.COMPILE_ERROR, reason, general=True))


def _passed(limit: Exceeded) -> str:
    limits = COMPILER_LIMITS
    return {
        Exceeded.MEMORY: f"{limits.memory:,} MiB of memory",
        Exceeded.OUTPUT: f"{limits.output} MiB of messages",
        Exceeded.DISK: f"{limits.disk} MiB of disk",
        Exceeded.PROCESSES: f"{limits.processes} processes",
    }.get(limit, f"{limits.time} s")


def joined(language: Language, program: Build, blank: Build) -> Compiled | Outcome:
    """Both artifacts, or else the outcome of every case.

    A compiler that fails on the blank program is broken, and the entry is then not to blame.
    """
    if blank.failure and blank.failure.verdict is Verdict.COMPILE_ERROR:
        advice = "" if language.blank else "; does the language need a `blank` program?"
        reason = broken(language, blank.failure.message + advice)
        return failed(Verdict.UNAVAILABLE, reason, general=True)
    return blank.failure or program.failure or Compiled(program.artifact, blank.artifact)


def broken(language: Language, reason: str) -> str:
    return f"{language.program} does not work in the sandbox: {reason}"
