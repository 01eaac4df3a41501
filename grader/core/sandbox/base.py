"""What every kind of sandbox provides. The base class is the kind `none`."""

import compileall
import shutil
from functools import cached_property
from threading import Lock

from msgspec import Struct

from grader.core.sandbox.ceilings import Ceilings
from grader.core.sandbox.paths import View, python_files
from grader.core.sandbox.preloads import built_library
from grader.core.sandbox.values import Filters, Needs, SandboxError
from grader.core.sandbox.workspace import Workspace


class Launch(Struct, frozen=True):
    """How to start a supervisor: a command to wrap it in, and what each case is to enter."""

    wrapper: tuple[str, ...] = ()
    ruleset: int = -1  # an open Landlock ruleset, which the caller closes
    seccomp: Filters = Filters()
    own_folders: tuple[str, ...] = ()  # those that a case may write in, beyond the workspace's


class Sandbox:
    """A way to confine programs, from which any number of boxes can be opened.

    `hidden` names folders that stay unreadable even where they lie among the system's.
    """

    name = "none"
    install = ""

    def __init__(self) -> None:
        self.hidden: tuple[str, ...] = ()
        self.niceness = 0  # by which its programs yield to the grader's own threads
        self._views: dict[object, View] = {}
        self.ceilings = Ceilings()
        self._building = Lock()
        self._compiled: set[str] = set()
        self._libraries: dict[str, bytes | None] = {}

    def launch(self, space: Workspace, needs: Needs) -> Launch:
        return Launch()

    def _view(self, readable: tuple[str, ...], lean: bool) -> View:
        key = readable, self.hidden, lean
        if key not in self._views:
            self._views[key] = View((*self._python_files, *readable), self.hidden, lean)
        return self._views[key]

    @cached_property
    def _python_files(self) -> tuple[str, ...]:
        return python_files()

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

    def stamp(self) -> str:
        """Changes with anything about it that could change a verdict."""
        return f"{self.name} {self.ceilings.stamp()} {shutil.which('cc')}"

    def version(self) -> str:
        return ""

    def enforces(self) -> str:
        return "the limits only: an entry can read, write and connect as you can"


class Unusable(Sandbox):
    """Stands for a sandbox that could not be tried, since the machine is in trouble.

    Nothing runs in it, so each case that the cache does not know gets `judge-error`.
    """

    def __init__(self, untried: Sandbox, reason: str) -> None:
        super().__init__()
        self.name, self._stamp, self._reason = untried.name, untried.stamp(), reason

    def launch(self, space: Workspace, needs: Needs) -> Launch:
        raise SandboxError(self._reason)

    def stamp(self) -> str:
        return self._stamp
