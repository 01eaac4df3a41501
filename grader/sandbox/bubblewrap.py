"""bubblewrap with seccomp: the entry gets its own mounts, processes and network."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from functools import cached_property

from grader.sandbox.base import Launch, Sandbox
from grader.sandbox.paths import View, within
from grader.sandbox.seccomp import Policy, compile_filters
from grader.sandbox.values import Filters, Needs, SandboxError
from grader.sandbox.workspace import INSIDE, Workspace

_VAR_TMP = ("--symlink", "/tmp", "/var/tmp")


class Bubblewrap(Sandbox):
    name = "bubblewrap"
    install = "sudo apt install bubblewrap libseccomp2, and allow user namespaces"
    hosts_services = True

    def __init__(self) -> None:
        super().__init__()
        program = shutil.which("bwrap")
        if program is None:
            raise SandboxError("bwrap is not installed")
        self._program = program

    def version(self) -> str:
        said = subprocess.run([self._program, "--version"], capture_output=True, text=True)
        return said.stdout.strip().removeprefix("bubblewrap ")

    def enforces(self) -> str:
        return "files, network, signals and limits; the machine's processes are out of sight"

    def launch(self, space: Workspace, needs: Needs) -> Launch:
        view = self._view((*needs.readable, INSIDE))
        # What is shown beneath /tmp goes under a mount that the entry can neither fill nor move.
        covers = _tops_in_tmp([space.python, *view.layers, *view.links])
        own_tmp = space.state if needs.services else space.tmp
        wrapper = (
            *(self._program, "--unshare-all", "--unshare-user", "--cap-drop", "ALL"),
            # The supervisor is process 1: no case can kill it, and every case dies with it.
            *("--as-pid-1", "--die-with-parent", "--hostname", "sandbox"),
            *("--bind", own_tmp, "/tmp"),
            *(word for path in covers for word in ("--tmpfs", path)),
            *_mounts(view),
            *("--proc", "/proc", "--dev", "/dev", "--bind", space.scratch, "/dev/shm"),
            *("--ro-bind", space.python, space.python),
            *(() if _any_within([space.root, *view.layers], "/var/tmp") else _VAR_TMP),
            *(word for path in space.writable(needs) for word in ("--bind", path, path)),
            *(word for path in (*covers, "/proc", "/dev", "/") for word in ("--remount-ro", path)),
            *("--chdir", space.work),
        )
        return Launch(wrapper, seccomp=self._filter, own_folders=("/tmp", "/dev/shm"))

    @cached_property
    def _filter(self) -> Filters:
        return compile_filters(Policy(signals=True, truncation=True, own_mounts=True))


def _any_within(paths: Sequence[str], folder: str) -> bool:
    return any(within(path, folder) for path in paths)


def _tops_in_tmp(paths: Sequence[str]) -> list[str]:
    """The folders in /tmp that hold any of these paths."""
    tops = set()
    for path in paths:
        parts = path.split("/")
        if parts[1] == "tmp" and len(parts) > 3:
            tops.add(f"/tmp/{parts[2]}")
    return sorted(tops)


def _mounts(view: View) -> Iterator[str]:
    for path, shown in view.layers.items():
        if shown:
            yield from ("--ro-bind", path, path)
        elif os.path.isdir(path):
            yield from ("--tmpfs", path)
        else:
            yield from ("--ro-bind", os.devnull, path)
    for name, target in view.links.items():
        if name != target and not any(within(name, layer) for layer in view.layers):
            yield from ("--symlink", target, name)
    for path, shown in view.layers.items():
        if not shown and os.path.isdir(path):
            yield from ("--remount-ro", path)
