"""Picks a sandbox, after seeing it work."""

import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from grader.core.sandbox.base import Sandbox, Unusable
from grader.core.sandbox.box import open_box
from grader.core.sandbox.health import disk_doubt
from grader.core.sandbox.values import Command, Needs, SandboxError
from grader.errors import GradeError
from grader.model import MIB, Limits
from grader.plugins.bubblewrap.sandbox import Bubblewrap
from grader.plugins.landlock.sandbox import Landlock

KINDS: Mapping[str, type[Sandbox]] = {
    "bubblewrap": Bubblewrap,
    "landlock": Landlock,
    "none": Sandbox,
}

_PROBE = b"""\
import _socket

def refused(action, *arguments):
    try:
        action(*arguments).close()
    except OSError:
        return True

if refused(open, input()) and refused(_socket.socket, _socket.AF_INET):
    print("confined")
"""


class NoSandbox(GradeError):
    """None of the wanted sandboxes works on this machine."""


class SandboxSearch:
    """Tries the sandboxes in the background, since that is mostly waiting.

    `auto` is the first of bubblewrap and Landlock that works here, and never `none`.
    """

    def __init__(self, name: str) -> None:
        thread = ThreadPoolExecutor(1)
        self._found = thread.submit(_first_that_works, name)
        thread.shutdown(wait=False)

    def result(self, hidden: Sequence[str]) -> Sandbox:
        """The sandbox, set to hide these folders. Raises NoSandbox if none works."""
        sandbox = self._found.result()
        sandbox.hidden = tuple(hidden)
        return sandbox


def choose_sandbox(name: str, hidden: Sequence[str]) -> Sandbox:
    return SandboxSearch(name).result(hidden)


def _first_that_works(name: str) -> Sandbox:
    reasons = []
    for kind in (Bubblewrap, Landlock) if name == "auto" else (KINDS[name],):
        sandbox = None
        try:
            sandbox = kind()
            return tried(sandbox)
        except SandboxError as error:
            if sandbox and (reason := disk_doubt(tempfile.gettempdir(), MIB)):
                return Unusable(sandbox, reason)
            reasons.append(f"{kind.name}: {error}")
    raise NoSandbox(
        f"no sandbox works here ({'; '.join(reasons)}).\n"
        "Run `grade doctor` for set-up, or pass --sandbox none if you trust every entry."
    )


def tried(sandbox: Sandbox) -> Sandbox:
    """Raises SandboxError unless a program runs in it and is kept from files and sockets."""
    if sandbox.name == Sandbox.name:
        return sandbox
    limits = Limits(time=30)
    with open_box(sandbox, Needs(), limits, Event()) as box:
        command = Command(("python3", "probe.py"), files={"probe.py": _PROBE}, forked=True)
        run = box.run(command, limits, [box.space.decoy.encode()])
    if run.stdout != b"confined\n":
        said = run.stderr.decode(errors="replace").strip().splitlines()
        raise SandboxError(said[-1] if said else "a test program was not confined")
    return sandbox
