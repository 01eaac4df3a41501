"""Landlock with seccomp: it needs no root, no user namespaces and no other program."""

import os
import struct
import sys
from collections.abc import Iterator

from grader.core.sandbox.base import Launch, Sandbox
from grader.core.sandbox.inside.confine import (
    LANDLOCK_CREATE_RULESET,
    LANDLOCK_READ_DIR,
    LANDLOCK_READ_FILE,
    LANDLOCK_WRITE_FILE,
    Kernel,
)
from grader.core.sandbox.paths import View, within
from grader.core.sandbox.seccomp import Policy, compile_filters
from grader.core.sandbox.values import Filters, Needs, SandboxError
from grader.core.sandbox.workspace import Workspace

_EXECUTE, _MAKE_DEVICES, _TRUNCATE = 1, 1 << 6 | 1 << 11, 1 << 14
_READ = _EXECUTE | LANDLOCK_READ_FILE | LANDLOCK_READ_DIR
_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15}  # how many file rights each version knows
_SCOPES = 0b11  # abstract Unix sockets and signals
_TRUNCATE_ABI, _SCOPES_ABI = 3, 6
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
_MACHINE_FACTS = ("/proc/meminfo", "/proc/cpuinfo", "/proc/stat", "/sys/devices/system/cpu")


class Landlock(Sandbox):
    """Confines by the kernel's file rules. `newest_abi` holds it to what an older kernel offers."""

    name = "landlock"
    install = "use Linux 5.13 or later with Landlock on, and: sudo apt install libseccomp2"

    def __init__(self, newest_abi: int = _SCOPES_ABI) -> None:
        super().__init__()
        if sys.platform != "linux":
            raise SandboxError("it needs Linux")
        self._kernel = Kernel()
        try:
            self._offered = self._kernel.call("syscall", LANDLOCK_CREATE_RULESET, None, 0, 1)
        except OSError as error:
            raise SandboxError("this kernel does not offer Landlock") from error
        self._abi = min(self._offered, newest_abi)
        self._rules: dict[View, list[tuple[str, int]]] = {}
        self._filters: dict[bool, Filters] = {}

    def stamp(self) -> str:
        return f"{super().stamp()} {self._abi}"

    def version(self) -> str:
        return f"ABI {self._offered}"

    def enforces(self) -> str:
        return "files, network, signals and limits"

    def launch(self, space: Workspace, needs: Needs) -> Launch:
        seccomp = self._filter(needs.watch_refusals)
        handled = (1 << _RIGHTS_BY_ABI[min(self._abi, max(_RIGHTS_BY_ABI))]) - 1
        view = self._view(needs.readable, needs.lean)
        if view not in self._rules:
            self._rules[view] = list(_read_rules(view))
        rules = list(self._rules[view])
        for path in (*_DEVICES, space.streams):  # the latter for /dev/stdin and its kin
            rules.append((path, LANDLOCK_READ_FILE | LANDLOCK_WRITE_FILE | _TRUNCATE))
        for path in (*_MACHINE_FACTS, space.python):
            rules.append((path, _reading(path)))
        for path in (space.work, space.scratch):
            rules.append((path, ~_MAKE_DEVICES))
        attributes = struct.pack("QQQ", handled, 0, _SCOPES if self._abi >= _SCOPES_ABI else 0)
        ruleset = self._kernel.call("syscall", LANDLOCK_CREATE_RULESET, attributes, 24, 0)
        for path, rights in rules:
            try:
                self._kernel.allow(ruleset, path, rights & handled)
            except (FileNotFoundError, PermissionError):
                continue  # what we cannot reach, the entry has no need of
        return Launch(ruleset=ruleset, seccomp=seccomp)

    def _filter(self, watch: bool) -> Filters:
        if watch not in self._filters:
            signals, truncation = self._abi >= _SCOPES_ABI, self._abi >= _TRUNCATE_ABI
            self._filters[watch] = compile_filters(
                Policy(signals, truncation, watch_refusals=watch)
            )
        return self._filters[watch]


def _read_rules(view: View) -> Iterator[tuple[str, int]]:
    hidden = [path for path, shown in view.layers.items() if not shown]
    for path, shown in view.layers.items():
        if shown:
            yield from _around(path, [each for each in hidden if within(each, path)])


def _around(path: str, hidden: list[str]) -> Iterator[tuple[str, int]]:
    """Landlock can only allow, so a folder with a hidden part is allowed piece by piece."""
    if not hidden:
        yield path, _reading(path)
    elif path not in hidden:
        yield path, LANDLOCK_READ_DIR  # Python lists its library, which holds site-packages
        for item in list(os.scandir(path)):
            if not item.is_symlink():  # a link's target has its own rule, or is not to be read
                yield from _around(item.path, [each for each in hidden if within(each, item.path)])


def _reading(path: str) -> int:
    return _READ if os.path.isdir(path) else _READ & ~LANDLOCK_READ_DIR
