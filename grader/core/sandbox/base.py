"""What every kind of sandbox provides."""

import compileall
import shutil
from collections.abc import Sequence
from functools import cached_property
from threading import Lock
from types import CodeType

from msgspec import Struct

from grader.core.sandbox.ceilings import Ceilings
from grader.core.sandbox.cores import Cores
from grader.core.sandbox.paths import Visibility, python_files
from grader.core.sandbox.preloads import built_library
from grader.core.sandbox.seccomp import Filters, Policy, compile_filters
from grader.core.sandbox.values import Needs, SandboxError
from grader.core.sandbox.workspace import Workspace


class Launch(Struct, frozen=True):
    """How to confine a box: its supervisor as it starts, and each case that this then forks.

    `module` runs in the supervisor, so it may import only the standard library. Each case calls
    its `enter(files, own_proc)`, and does not start if that raises.
    """

    wrapper: tuple[str, ...] = ()  # a command, to which the supervisor's own is added
    policy: Policy | None = None  # for the seccomp filters; with none, there are no filters
    own_folders: tuple[str, ...] = ()  # those that a case may write in, beyond the workspace's
    module: CodeType | None = None
    files: tuple[int, ...] = ()  # open ones, for `enter`; the grader closes them


class Sandbox:
    """A way to run programs, from which any number of boxes can be opened.

    Making one raises SandboxError, with the cause, if it cannot work on this machine.
    """

    confines = True
    """Whether it keeps a program from the machine's files and network. That is then tested."""
    order = 100
    """`auto` tries those that confine, the lowest first."""
    enforces = "files, network and limits"
    """What one that confines holds a program to, as `grade doctor` says it."""
    install = ""
    """What would make it work."""
    refusal = "which this sandbox cannot give"
    """Ends the message for a program that wanted what `Policy.watch_refusals` watches for."""

    def __init__(self) -> None:
        self.name = "none"  # for reports; only one that confines is given its own
        self.hidden: tuple[str, ...] = ()  # unreadable even where they lie among the system's
        self.niceness = 0  # by which its programs yield to the grader's own threads
        self.ceilings = Ceilings()
        self.cores = Cores()
        self._visibilities: dict[object, Visibility] = {}
        self._filters: dict[Policy | None, Filters] = {None: Filters()}
        self._building = Lock()
        self._compiled: set[str] = set()
        self._libraries: dict[str, bytes | None] = {}

    def launch(self, space: Workspace, needs: Needs) -> Launch:
        """How to start a box in these folders. Several threads may ask at once."""
        return Launch()

    def version(self) -> str:
        return ""

    def stamp(self) -> str:
        """Changes with anything about it that could change a verdict."""
        return f"{self.name} {type(self).__name__} {self.ceilings.stamp()} {shutil.which('cc')}"

    def visibility(self, readable: Sequence[str], lean: bool) -> Visibility:
        """What a box is to show: these paths, the system's and Python's, less what is secret."""
        key = tuple(readable), self.hidden, lean
        if key not in self._visibilities:
            shown = (*self._python_files, *readable)
            self._visibilities[key] = Visibility(shown, self.hidden, lean)
        return self._visibilities[key]

    @cached_property
    def _python_files(self) -> tuple[str, ...]:
        return python_files()

    def filters(self, policy: Policy | None) -> Filters:
        if policy and policy not in self._filters:
            self._filters[policy] = compile_filters(policy)
        return self._filters[policy]

    def keep_compiled(self, package: str) -> None:
        """Save the bytecode of a package of ours, once. No box can, so each would compile it."""
        with self._building:
            if package not in self._compiled:
                compileall.compile_dir(package, quiet=2, optimize=0)
                self._compiled.add(package)

    def library(self, name: str) -> bytes | None:
        """One of our libraries to preload, if it can be built here. That is tried once."""
        with self._building:
            if name not in self._libraries:
                self._libraries[name] = built_library(name)
            return self._libraries[name]


class Unusable(Sandbox):
    """Stands for a sandbox that could not be tried, since the machine is in trouble.

    Nothing runs in it, so each case that the cache does not know gets `judge-error`.
    """

    def __init__(self, untried: Sandbox, reason: str) -> None:
        super().__init__()
        self.name, self._stamp, self.reason = untried.name, untried.stamp(), reason

    def launch(self, space: Workspace, needs: Needs) -> Launch:
        raise SandboxError(self.reason)

    def stamp(self) -> str:
        return self._stamp
