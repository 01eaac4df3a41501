"""bubblewrap with seccomp: the entry gets its own mounts, processes and network."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Sequence

from grader.sandboxes import Launch, Needs, Policy, Sandbox, SandboxError, Visibility, Workspace

_FEWEST_DEVICES = ("/dev/null", "/dev/urandom")
_POLICY = Policy(signals=True, truncation=True, own_mounts=True)


class Bubblewrap(Sandbox):
    order = 10
    enforces = "files, network, signals and limits; the machine's processes are out of sight"
    install = "sudo apt install bubblewrap libseccomp2, and allow user namespaces"

    def __init__(self) -> None:
        super().__init__()
        program = shutil.which("bwrap")
        if program is None:
            raise SandboxError("bwrap is not installed")
        self._program = program

    def version(self) -> str:
        said = subprocess.run([self._program, "--version"], capture_output=True, text=True)
        return said.stdout.strip().removeprefix("bubblewrap ")

    def launch(self, space: Workspace, needs: Needs) -> Launch:
        view = self.visibility((*needs.readable, space.supervisor), needs.lean)
        own = {"/dev/shm": space.scratch, "/tmp": space.tmp}
        if not needs.lean:
            own["/var/tmp"] = space.tmp
        covers = _covers(own, [space.python, *view.layers, *view.links])
        argv = [self._program, "--unshare-all", "--unshare-user", "--cap-drop", "ALL"]
        # The supervisor is process 1: no case can kill it, and every case dies with it.
        argv += ["--as-pid-1", "--die-with-parent", "--hostname", "sandbox", "--chdir", space.work]
        argv += ["--proc", "/proc", *_devices(needs.lean)]
        for path, source in own.items():
            argv += ["--bind", source, path]
        for path in covers:
            argv += ["--tmpfs", path]
        argv += [*_mounts(view), "--ro-bind", space.python, space.python]
        # PHP follows /dev/stdin by itself, and opens the path that it finds among the streams.
        for path in (space.work, space.scratch, space.streams):
            argv += ["--bind", path, path]
        for path in (*covers, "/proc", *(() if needs.lean else ("/dev",)), "/"):
            argv += ["--remount-ro", path]
        return Launch(tuple(argv), _POLICY, own_folders=tuple(own))


def _devices(lean: bool) -> Iterator[str]:
    if lean:
        for path in _FEWEST_DEVICES:
            yield from ("--dev-bind", path, path)
    else:
        yield from ("--dev", "/dev")


def _covers(own: Iterable[str], shown: Sequence[str]) -> list[str]:
    """What is shown within the case's own folders goes under a mount, so it cannot be moved."""
    tops = set()
    for folder in own:
        for path in shown:
            top, _, rest = path.removeprefix(f"{folder}/").partition("/")
            if top and rest:
                tops.add(f"{folder}/{top}")
    return sorted(tops)


def _mounts(view: Visibility) -> Iterator[str]:
    for path, shown in view.layers.items():
        if shown:
            yield from ("--ro-bind", path, path)
        elif os.path.isdir(path):
            yield from ("--tmpfs", path)
        else:
            yield from ("--ro-bind", os.devnull, path)
    for name, target in view.links.items():
        if name != target and view.layer_of(name) is None:
            yield from ("--symlink", target, name)
    for path, shown in view.layers.items():
        if not shown and os.path.isdir(path):
            yield from ("--remount-ro", path)
