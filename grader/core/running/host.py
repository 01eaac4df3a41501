"""The machine that programs run on: its sandbox and its runtimes. Its threads share one `Host`."""

import platform
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from shutil import which
from threading import Event
from typing import NamedTuple

from msgspec.structs import replace

from grader.core.languages.base import Language
from grader.core.languages.values import Preparation, Runtime, Setup, Unavailable
from grader.core.languages.windows_paths import names_a_drive
from grader.core.running.preparing import Preparations
from grader.core.running.sources import Sources
from grader.core.sandbox.base import Sandbox
from grader.core.sandbox.box import Box, open_box
from grader.core.sandbox.spares import SpareBoxes
from grader.model import Program, Rules, Spool

# One of these changes when a command, a library or a module is installed for the whole system.
_SYSTEM_RECORDS = (
    *("/usr/bin", "/usr/local/bin", "/etc/ld.so.cache"),
    *("/var/lib/dpkg/status", "/var/lib/rpm", "/var/lib/pacman/local", "/lib/apk/db/installed"),
)
# Watching slows a program down, so it is kept for those that name such things.
_MAY_SHARE = re.compile("/tmp|/dev/shm|shm_open|sem_open|AF_UNIX|multiprocessing|ProcessPool")


class Startup(NamedTuple):
    """What a program that does nothing costs in some language, and so is not charged."""

    seconds: float
    memory: float  # MiB


class Host:
    """With `shares_boxes`, any program may follow another in a box. Then close `spares`."""

    def __init__(self, languages: Mapping[str, Language], sandbox: Sandbox, cold: bool) -> None:
        self.shares_boxes = False
        self.languages, self.sandbox, self.cold = languages, sandbox, cold
        self.stop = Event()
        self.spool = Spool()
        self.spares = SpareBoxes(sandbox, self.stop)
        self._preparations = Preparations(self.stop)
        self.startups: dict[tuple[str, tuple[str, ...]], Startup] = {}
        self._runtimes: dict[str, Runtime | None] = {}

    def runtime(self, language: str) -> Runtime | None:
        if language not in self._runtimes:
            self._runtimes[language] = self.languages[language].find_runtime()
        return self._runtimes[language]

    def obstacle(self, name: str) -> str:
        """Why a language cannot run here, or nothing if it can."""
        language = self.languages[name]
        if self.runtime(name) is None:
            advice = f"; install it with: {language.install}" if language.install else ""
            return f"{missing_program(language)} is not installed{advice}"
        return ""

    def stamp(self, language: str) -> str:
        """Changes with anything on this machine that could change a verdict in a language."""
        runtime = self.runtime(language)
        adjustments = sorted(self.languages[language].adjustments.items())
        return f"{self._machine} {runtime.stamp() if runtime else ''} {adjustments}"

    def portable_stamp(self, language: str) -> str:
        """Equal on machines that are installed alike, and empty if the language cannot run here.

        So it holds no path or time of the machine's own. People read it in errors.
        """
        if (runtime := self.runtime(language)) is None:
            return ""
        program = Path(runtime.program).resolve()
        adjustments = sorted(self.languages[language].adjustments.items())
        facts = [
            f"{program.name} of {program.stat().st_size} bytes",
            f"sandbox {self.sandbox.name}",
            f"CPU {self._cpu}",
            f"grader on {platform.python_implementation()} {platform.python_version()}",
            *(["cold"] if self.cold else []),
            *(f"{name}={value!r}" for name, value in adjustments),
        ]
        return ", ".join(facts)

    def prepared(self, name: str, setup: Setup, preparation: Preparation) -> str:
        """The folder that a build's preparation has filled, or nothing if that failed."""
        stamp = f"{self._packages} {setup.runtime.stamp()}"
        command = preparation.command
        command = replace(command, env={**setup.runtime.build_environment, **command.env})
        return self._preparations.folder(name, stamp, replace(preparation, command=command))

    @cached_property
    def _machine(self) -> str:
        facts = [self.sandbox.stamp(), f"cold={self.cold}", sys.version, platform.release()]
        return " ".join([*facts, self._cpu, self._packages])

    @cached_property
    def _cpu(self) -> str:
        with suppress(OSError), Path("/proc/cpuinfo").open() as lines:
            for line in lines:
                if line.startswith(("model name", "CPU part")):
                    return line.partition(":")[2].strip()
        return platform.machine()

    @cached_property
    def _packages(self) -> str:
        times = []
        for record in _SYSTEM_RECORDS:
            with suppress(OSError):
                times.append(str(Path(record).stat().st_mtime_ns))
        return " ".join(times)

    def setup(self, program: Program, rules: Rules) -> Setup:
        """How a program is to run here, but for its folders. Raises Unavailable."""
        language, runtime = self.languages[program.language], self.runtime(program.language)
        if obstacle := self.obstacle(program.language):
            raise Unavailable(obstacle)
        assert runtime
        sources = Sources(language, program)
        return Setup(
            runtime=runtime,
            script=sources.script,
            sources=sources.in_language,
            files=(sources.script, *sources.others),
            limits=rules.limits,
            heap=rules.limits.memory,
            delivery=rules.delivery,
            cold=self.cold,
            text=program.whole_text(language.extensions),
        )

    @contextmanager
    def box_for(
        self,
        program: Program,
        rules: Rules,
        prepared: str = "",
        *,
        lean: bool = False,
        trusted: bool = False,
        forks: bool = True,
    ) -> Iterator[tuple[Box, Setup]]:
        """A sandbox that is ready for the program. Raises Unavailable or SandboxError.

        A `trusted` one may have it after another such program, as with `shares_boxes`.
        """
        language, setup = self.languages[program.language], self.setup(program, rules)
        needs = replace(language.sandbox_needs(setup, program.source), lean=lean)
        may_use_paths = rules.has_files or rules.delivery.terminal or names_a_drive(setup.text)
        if may_use_paths and not language.knows_windows_paths:
            needs = replace(needs, windows_paths=True)
        if _MAY_SHARE.search(setup.text):
            needs = replace(needs, watch_refusals=True)
        if prepared:
            needs = replace(needs, readable=(*needs.readable, prepared))
        with (
            self.spares.borrow(needs, rules.limits, forks=forks)
            if trusted or self.shares_boxes
            else open_box(self.sandbox, needs, rules.limits, self.stop)
        ) as box:
            yield (
                box,
                replace(setup, folder=box.space.work, tmp=box.space.scratch, prepared=prepared),
            )


def missing_program(language: Language) -> str:
    """What a language with no runtime lacks."""
    return language.runner if language.runner and which(language.program) else language.program
