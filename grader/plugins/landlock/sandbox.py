"""Landlock with seccomp: it needs no root, no user namespaces and no other program."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.plugins.landlock import ruleset
from grader.plugins.landlock.ruleset import READ_DIR, READ_FILE, WRITE_FILE
from grader.sandboxes import Launch, Needs, Policy, Sandbox, SandboxError, Visibility, Workspace

_EXECUTE, _MAKE_DEVICES, _TRUNCATE = 1, 1 << 6 | 1 << 11, 1 << 14
_READ = _EXECUTE | READ_FILE | READ_DIR
_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15}  # how many file rights each version knows
_SCOPES = 0b11  # abstract Unix sockets and signals
_TRUNCATE_ABI, _SCOPES_ABI = 3, 6
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
_MACHINE_FACTS = ("/proc/meminfo", "/proc/cpuinfo", "/proc/stat", "/sys/devices/system/cpu")


class Landlock(Sandbox):
    """Confines by the kernel's file rules. `newest_abi` holds it to what an older kernel offers."""

    order = 20
    enforces = "files, network, signals and limits"
    install = "use Linux 5.13 or later with Landlock on, and: sudo apt install libseccomp2"
    refusal = "which needs the bubblewrap sandbox"

    def __init__(self, newest_abi: int = _SCOPES_ABI) -> None:
        super().__init__()
        if sys.platform != "linux":
            raise SandboxError("it needs Linux")
        try:
            self._offered = ruleset.offered_abi()
        except OSError as error:
            raise SandboxError("this kernel does not offer Landlock") from error
        self._abi = min(self._offered, newest_abi)
        self._module = compile(Path(ruleset.__file__).read_bytes(), "ruleset.py", "exec")
        self._rules: dict[Visibility, list[tuple[str, int]]] = {}

    def stamp(self) -> str:
        return f"{super().stamp()} {self._abi}"

    def version(self) -> str:
        return f"ABI {self._offered}"

    def launch(self, space: Workspace, needs: Needs) -> Launch:
        view = self.visibility(needs.readable, needs.lean)
        if view not in self._rules:
            shown = [path for path in view.layers if view.layers[path]]
            self._rules[view] = [rule for path in shown for rule in _around(path, view)]
        rules = list(self._rules[view])
        for path in (*_DEVICES, space.streams):  # the latter for /dev/stdin and its kin
            rules.append((path, READ_FILE | WRITE_FILE | _TRUNCATE))
        for path in (*_MACHINE_FACTS, space.python):
            rules.append((path, _reading(path)))
        for path in (space.work, space.scratch):
            rules.append((path, ~_MAKE_DEVICES))
        signals, truncation = self._abi >= _SCOPES_ABI, self._abi >= _TRUNCATE_ABI
        handled = (1 << _RIGHTS_BY_ABI[min(self._abi, max(_RIGHTS_BY_ABI))]) - 1
        file = ruleset.create(handled, _SCOPES if signals else 0)
        for path, rights in rules:
            # What we cannot reach, the entry has no need of.
            with suppress(FileNotFoundError, PermissionError):
                ruleset.allow(file, path, rights & handled)
        policy = Policy(signals, truncation, watch_refusals=needs.watch_refusals)
        return Launch(policy=policy, module=self._module, files=(file,))


def _around(path: str, view: Visibility) -> Iterator[tuple[str, int]]:
    """Landlock can only allow, so a folder with a hidden part is allowed piece by piece."""
    if not view.hides_part_of(path):
        yield path, _reading(path)
    elif view.shows(path):
        yield path, READ_DIR  # Python lists its library, which holds site-packages
        for item in list(os.scandir(path)):
            if not item.is_symlink():  # a link's target has its own rule, or is not to be read
                yield from _around(item.path, view)


def _reading(path: str) -> int:
    return _READ if os.path.isdir(path) else _READ & ~READ_DIR
