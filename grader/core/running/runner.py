"""One program in its own sandbox, ready to be run on one input after another."""

import copy
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from grader.core.languages.base import Language
from grader.core.languages.values import MissingPart, Setup, Unavailable
from grader.core.running.building import MORE_PATIENCE, STARVED, Compiled, broken
from grader.core.running.causes import Causes
from grader.core.running.conversation import Conversation
from grader.core.running.host import Host, Startup
from grader.core.running.messages import Messages
from grader.core.running.sources import Sources
from grader.core.running.staging import Stage
from grader.core.sandbox.box import Box
from grader.core.sandbox.meter import LEAST_MEMORY
from grader.core.sandbox.piped import PipedProcess
from grader.core.sandbox.values import CannotStart, Command, Exceeded, Run, SandboxError
from grader.model import COMPILER_LIMITS, Artifact, Case, Limits, Program, Rules

_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\(B|[=>])")  # as `clear` prints
_STARTUP_MARGIN = 1.5  # starting takes more CPU on a busy machine
_AMPLE_HEAP = 4  # times the limit, so that the kernel's account is what ends a hoarder
_LARGEST_HEAP = 24 * 1024  # MiB, which holds the largest array that Java can ask for


class Execution(Struct, frozen=True):
    """One run of a program on a case. `conversation` is set if that was a dialogue.

    `files` are those that it wrote, where anyone is going to look at them. `disturbed` names a
    given file that it should not have changed.
    """

    run: Run
    output: str
    files: Mapping[str, bytes] = {}
    disturbed: str = ""
    conversation: Conversation | None = None
    transcript: tuple[tuple[str, str], ...] | None = None  # set if it talked to a validator


class Invocation(Struct, frozen=True):
    """All that it takes to start a program once."""

    box: Box
    command: Command
    limits: Limits
    patience: float


@contextmanager
def open_runner(
    host: Host, rules: Rules, program: Program, compiled: Compiled, *, trusted: bool = False
) -> Iterator[Runner]:
    """Raises Unavailable or SandboxError if the program cannot be run."""
    language = host.languages[program.language]
    rules = replace(rules, limits=language.limits(rules.limits))
    with host.box_for(program, rules, trusted=trusted) as (box, setup):
        # What a box has preloaded is part of its cost, and must not be forgiven to other entries.
        key = language.name, box.needs.preload
        if key not in host.startups:
            host.startups.setdefault(key, _startup(language, setup, box, compiled.blank))
        artifact, startup, others = compiled.program, host.startups[key], host.languages.values()
        yield Runner(language, setup, box, program, artifact, startup, rules.judges_files, others)


def _startup(language: Language, setup: Setup, box: Box, blank: Artifact) -> Startup:
    """Run the blank program. This also keeps a broken runtime from passing for a broken entry."""
    program = Program.of_source(setup.script, language.name, language.blank)
    try:
        run = _run_ours(language, setup, box, language.blank, blank)
    except CannotStart as error:
        raise Unavailable(broken(language, str(error))) from error
    if not run.ended_well:
        reason = Messages(language, program).summary(run.stderr)
        raise Unavailable(broken(language, reason or f"it ends with status {run.status}"))
    # What a small native program seems to hold is the fork that it was started from.
    light = language.product and run.memory <= LEAST_MEMORY
    return Startup(run.seconds, 0 if light else run.memory)


def _run_ours(language: Language, setup: Setup, box: Box, source: str, artifact: Artifact) -> Run:
    """Run a source of the grader's own. Raises SandboxError if the machine got in its way."""
    # What it shows holds for all entries, so it must not start in this one's special way.
    delivery = replace(setup.delivery, terminal=False)
    setup = replace(setup, heap=COMPILER_LIMITS.memory, text=source, delivery=delivery)
    command = language.run_command(setup, source)
    run = box.run(_with_artifact(command, artifact), COMPILER_LIMITS, patience=MORE_PATIENCE)
    if run.exceeded is Exceeded.WALL or (run.machine_trouble and not run.ended_well):
        raise SandboxError(run.machine_trouble or STARVED)
    return run


def _with_artifact(command: Command, artifact: Artifact) -> Command:
    if not artifact.files:
        return command
    files = {**command.files, **artifact.files}
    return replace(command, files=files, executables=tuple(artifact.files))


class Runner:
    """Runs one program on cases. It adds what starting costs to each case's limits."""

    def __init__(
        self,
        language: Language,
        setup: Setup,
        box: Box,
        program: Program,
        artifact: Artifact,
        startup: Startup,
        judges_files: bool,
        languages: Collection[Language] = (),
    ) -> None:
        self.language, self.setup, self.startup = language, setup, startup
        self.source, self._main_source = program.own_source, program.source
        self._stage = Stage(language, program, setup, box, artifact)
        self.judges_files = judges_files or bool(setup.delivery.output_file)
        self.messages = Messages(language, program)
        # In its syntax check, the contestant's file is the main one.
        alone = replace(program, file=program.own, main=program.own, own="")
        self.messages_of_check = Messages(language, alone) if program.own else self.messages
        self.causes = Causes(self.source, language, setup.runtime, languages)
        self.artifact = artifact
        self.box, self._other_files = box, Sources(language, program).others
        self.patience = 1
        self._allowance = replace(
            setup.limits,
            time=setup.limits.time + _STARTUP_MARGIN * startup.seconds,
            memory=setup.limits.memory + startup.memory,
        )
        variable = setup.delivery.variable
        self._bind = language.variable_binder(program.source, variable) if variable else None
        self._probed: dict[str, bool] = {}
        self._other_way: Callable[[Command, Case], Run] | None = None

    def run(self, case: Case) -> Execution:
        """Run it on a case, with a file for its stdin and another for its stdout."""
        start = self._other_way or self._run_cold
        return self.execution(case, start(self._command(case), case))

    def converse[T](self, case: Case, talk: Callable[[Conversation], T]) -> tuple[Execution, T]:
        """Run it with `talk` in charge of its stdin and stdout."""

        def start_talking(process: PipedProcess) -> tuple[Conversation, T]:
            conversation = Conversation(process, self.language, self._decoded, self.box.cores)
            return conversation, talk(conversation)

        run, (conversation, said) = self.box.converse(
            self._command(case), self._allowance, start_talking, patience=self.patience
        )
        return replace(self.execution(case, run), conversation=conversation), said

    def stdin(self, case: Case) -> Iterator[bytes]:
        return self._stage.stdin(case)

    def setup_for(self, case: Case) -> Setup:
        return self._stage.setup(self.setup, case)

    def invocation(self, case: Case) -> Invocation:
        """For a caller that starts it itself, on streams of its own."""
        return Invocation(self.box, self._command(case), self._allowance, self.patience)

    def execution(self, case: Case, run: Run) -> Execution:
        output_file = self.setup.delivery.output_file
        if not (run.written or run.untouched or run.disturbed or output_file):
            return Execution(run, self._decoded(run.stdout))
        files, disturbed = self._stage.written(case, run), self._stage.disturbed(case, run)
        if output_file:
            run = replace(run, stdout=files.get(output_file, b""))
        return Execution(run, self._decoded(run.stdout), files, disturbed)

    def with_more_heap(self, failed: Run) -> Runner | None:
        """A runner for a failure that our own cap on its heap may have caused."""
        pattern = self.language.heap_error
        capped = pattern and not failed.exceeded and re.search(pattern.encode(), failed.stderr)
        if not capped or self.setup.heap >= _LARGEST_HEAP:
            return None
        again, ample = self.with_patience(), _AMPLE_HEAP * max(self.setup.limits.memory, 256)
        again.setup = replace(self.setup, heap=ample if self.setup.heap < ample else _LARGEST_HEAP)
        return again

    def with_patience(self) -> Runner:
        """A runner that lets a busy machine take longer."""
        again = copy.copy(self)
        again.patience = MORE_PATIENCE
        return again

    def running_by(self, way: Callable[[Command, Case], Run]) -> Runner:
        """A runner that has its commands carried out in another way."""
        other = copy.copy(self)
        other._other_way = way  # noqa: SLF001 (it is one of us)
        return other

    def check_syntax(self) -> Run | None:
        """The run of a script's check, if its language has one."""
        command = self.language.build_command(self.setup, self.source)
        if command is None or self.language.product:
            return None
        command = replace(command, files={**self._other_files, **command.files})
        return self.box.run(command, self._allowance, patience=MORE_PATIENCE)

    def lacks(self, part: MissingPart) -> bool:
        """Whether a part is missing here, by a run that the entry has no hand in."""
        if part.probe and part.probe not in self._probed:
            run = _run_ours(self.language, self.setup, self.box, part.probe, Artifact())
            self._probed[part.probe] = not run.ended_well
        return self._probed.get(part.probe, True)

    def _run_cold(self, command: Command, case: Case) -> Run:
        limits, stdin = self._allowance, self.stdin(case)
        if not command.terminal:
            return self.box.run(command, limits, stdin, patience=self.patience)
        return self.box.converse(
            command, limits, lambda typist: typist.write(b"".join(stdin)), patience=self.patience
        )[0]

    def _command(self, case: Case) -> Command:
        source = self._bind(case.input) if self._bind else self._main_source
        command = self.language.run_command(self.setup_for(case), source)
        command = _with_artifact(command, self.artifact)
        command = replace(
            command,
            files={**self._stage.without_copies(self._other_files, case), **command.files},
            gather=self.judges_files or case.open_ended or bool(case.answer_files),
            terminal=self.setup.delivery.terminal and not self.language.needs_no_terminal,
        )
        return self._stage.command(command, case)

    def _decoded(self, data: bytes) -> str:
        output = self.language.decode_output(data)
        return _TERMINAL_CODE.sub("", output) if self.setup.delivery.terminal else output
