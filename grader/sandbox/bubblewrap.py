"""bubblewrap with seccomp: the entry gets its own mounts, processes and network."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence

from grader.sandbox.base import Launch, Sandbox
from grader.sandbox.paths import View, within
from grader.sandbox.seccomp import compile_filters
from grader.sandbox.values import Filters, Needs, SandboxError
from grader.sandbox.workspace import INSIDE, Workspace


class Bubblewrap(Sandbox):
    name = "bubblewrap"
    install = "sudo apt install bubblewrap libseccomp2, and allow user namespaces"
    hosts_services = True

    def __init__(self, hidden: Sequence[str] = ()) -> None:
        super().__init__(hidden)
        program = shutil.which("bwrap")
        if program is None:
            raise SandboxError("bwrap is not installed")
        self._program = program
        self._prepared: dict[tuple[tuple[str, ...], bool], tuple[list[str], Filters]] = {}

    def version(self) -> str:
        said = subprocess.run([self._program, "--version"], capture_output=True, text=True)
        return said.stdout.strip().removeprefix("bubblewrap ")

    def enforces(self) -> str:
        return "files, network, signals and limits; the machine's processes are out of sight"

    def launch(self, space: Workspace, needs: Needs) -> Launch:
        key = needs.readable, needs.services
        if key not in self._prepared:
            view = View((*needs.readable, INSIDE), self.hidden)
            seccomp = compile_filters(unix_sockets=needs.services)
            self._prepared[key] = list(_mounts(view)), seccomp
        mounts, seccomp = self._prepared[key]
        lasting = ("--bind", space.state, "/tmp") if needs.services else ()
        wrapper = (
            *(self._program, "--unshare-all", "--unshare-user", "--cap-drop", "ALL"),
            # The supervisor is process 1: no case can kill it, and every case dies with it.
            *("--as-pid-1", "--die-with-parent", "--hostname", "sandbox"),
            *lasting,
            *mounts,
            *("--proc", "/proc", "--dev", "/dev", "--bind", space.scratch, "/dev/shm"),
            *("--ro-bind", space.python, space.python),
            *(word for path in space.writable(needs) for word in ("--bind", path, path)),
            *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"),
            *("--chdir", space.work),
        )
        return Launch(wrapper, seccomp=seccomp)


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
