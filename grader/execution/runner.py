"""One program in its own sandbox, ready to be run on one input after another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import PurePath

from msgspec.structs import replace

from grader.execution.host import Host, Startup
from grader.languages.base import Language, Setup, Unavailable
from grader.languages.binding import Template
from grader.languages.windows_paths import spellings
from grader.model import Limits, Program, Rules
from grader.sandbox.box import Box, open_box
from grader.sandbox.process import Process
from grader.sandbox.values import Command, Exceeded, Run, SandboxError

_COMPILER_LIMITS = Limits(time=20, memory=1024, disk=256)
_STARTUP_MARGIN = 1.5  # starting takes more CPU on a busy machine
_SECOND_PATIENCE = 4


class CompileError(Exception):
    """The program was never valid. The message is the compiler's."""


@contextmanager
def open_runner(host: Host, rules: Rules, program: Program) -> Iterator["Runner"]:
    """Raises Unavailable, CompileError or SandboxError if the program cannot be run."""
    language = host.plugins.languages[program.language]
    if program.defect:
        raise CompileError(program.defect)
    runtime = host.runtime(language.name)
    if runtime is None:
        advice = f"; install it with: {language.install}" if language.install else ""
        raise Unavailable(f"{language.program} is not installed{advice}")
    if language._services and not host.sandbox.hosts_services:
        raise Unavailable(f"{language.name} runs only in the bubblewrap sandbox; see: grade doctor")
    script = "entry" + PurePath(program.file).suffix.lower()
    setup = Setup(runtime, script, rules.limits, rules.delivery, host.cold)
    with open_box(host.sandbox, language._needs(setup, program.source), host.stop) as box:
        setup = replace(setup, state=box.space.state)
        language._open(setup, box)
        if language.name not in host.startups:
            host.startups[language.name] = _measure_startup(language, setup, box)
        yield Runner(language, setup, box, program, host.startups[language.name])


def _measure_startup(language: Language, setup: Setup, box: Box) -> Startup:
    """This also keeps a broken runtime from being taken for a broken entry."""
    blank = Program(setup.script, language.name, language.blank)
    setup = replace(setup, limits=_COMPILER_LIMITS)
    try:
        run = Runner(language, setup, box, blank, Startup(0, 0)).run(None)
        if fault := language._diagnose(language._decode(run.stderr), run.status):
            raise CompileError(fault.message)
    except (CompileError, SandboxError) as error:
        raise Unavailable(f"{language.program} does not work in the sandbox: {error}") from error
    return Startup(run.seconds, run.memory)


class Runner:
    def __init__(
        self, language: Language, setup: Setup, box: Box, program: Program, startup: Startup
    ) -> None:
        self.language, self.program, self.startup = language, program, startup
        self.setup, self._box = setup, box
        self._allowance = replace(
            setup.limits,
            time=setup.limits.time + _STARTUP_MARGIN * startup.seconds,
            memory=setup.limits.memory + startup.memory,
        )
        self._template = template_for(language, program, setup.delivery.variable)
        self._product = self._compile() if language.product else b""

    def run(self, text: str | None, drive: Callable[[Process], None] | None = None) -> Run:
        """Run on an input. With `drive`, feeding stdin is left to that function."""
        command = self._command(text)

        def feed(process: Process) -> None:
            if drive:
                drive(process)
            elif text is not None:
                self.send_whole(process, text)

        run = self._box.run(command, self._allowance, feed)
        if run.exceeded is Exceeded.WALL:
            run = self._box.run(command, self._allowance, feed, patience=_SECOND_PATIENCE)
        return run

    def send_whole(self, process: Process, text: str) -> None:
        if self.setup.delivery.stdin:
            process.write(self.language._encode(text if text.endswith("\n") else text + "\n"))

    def errors(self, run: Run) -> str:
        """A run's stderr, with the contestant's own name for the file."""
        return self.renamed(self.language._shown(self.language._decode(run.stderr)))

    def renamed(self, text: str) -> str:
        text = text.replace(f"{self._box.space.work}/", "")
        return text.replace(self.setup.script, PurePath(self.program.file).name)

    @cached_property
    def syntax_error(self) -> CompileError | None:
        """Looked for only once the program has crashed, which saves a start for all the rest."""
        command = self.language._build(self.setup, self.program.source)
        if command is None or self.language.product:
            return None
        run = self._box.run(command, self._allowance)
        complained = run.status > 0 and not run.exceeded and (run.stderr or run.stdout)
        return self._complaint(run) if complained else None

    def _compile(self) -> bytes:
        command = self.language._build(self.setup, self.program.source)
        assert command, "a language with a product needs a build command"
        run = self._box.run(command, _COMPILER_LIMITS, patience=_SECOND_PATIENCE)
        if run.exceeded:
            raise CompileError("compiling it takes too much time or space")
        if run.status or run.collected is None:
            raise self._complaint(run)
        return run.collected

    def _complaint(self, run: Run) -> CompileError:
        said = self.language._decode(run.stderr + run.stdout)
        return CompileError(self.renamed(self.language._summarise(said)), self.errors(run))

    @cached_property
    def _file_names(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return spellings(self.setup.delivery.file or "", self.program.source)

    def _command(self, text: str | None) -> Command:
        bound = self._template.fill(text) if self._template and text is not None else None
        command = self.language._command(self.setup, bound or self.program.source)
        if self._product:
            files = {**command.files, self.language.product: self._product}
            command = replace(command, files=files, executable=self.language.product)
        if self.setup.delivery.file and text is not None:
            names, folders = self._file_names
            files = {**command.files, names[0]: self.language._encode(text)}
            command = replace(command, files=files, guarded=names, aliases=folders)
        return command


def template_for(language: Language, program: Program, variable: str | None) -> Template | None:
    if variable and language._arrays:
        return Template(program.source, variable, language._arrays)
    return None
