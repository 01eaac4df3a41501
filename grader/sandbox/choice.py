"""Picks a sandbox, after seeing it work."""

from collections.abc import Mapping, Sequence
from threading import Event

from grader.errors import GradeError
from grader.model import Limits
from grader.sandbox.base import Sandbox
from grader.sandbox.box import open_box
from grader.sandbox.bubblewrap import Bubblewrap
from grader.sandbox.landlock import Landlock
from grader.sandbox.values import Command, Needs, SandboxError

KINDS: Mapping[str, type[Sandbox]] = {
    "bubblewrap": Bubblewrap,
    "landlock": Landlock,
    "none": Sandbox,
}

_PROBE = b"""\
try:
    open(input()).close()
except OSError:
    print("confined")
"""


class NoSandbox(GradeError):
    """None of the wanted sandboxes works on this machine."""


def choose_sandbox(name: str, hidden: Sequence[str]) -> Sandbox:
    """`auto` is the first of bubblewrap and Landlock that works here, and never `none`."""
    reasons = []
    for kind in (Bubblewrap, Landlock) if name == "auto" else (KINDS[name],):
        try:
            return tried(kind(hidden))
        except SandboxError as error:
            reasons.append(f"{kind.name}: {error}")
    raise NoSandbox(
        f"no sandbox works here ({'; '.join(reasons)}).\n"
        "Run `grade doctor` for set-up, or pass --sandbox none if you trust every entry."
    )


def tried(sandbox: Sandbox) -> Sandbox:
    """Raises SandboxError unless a program runs in it and is kept from a file outside."""
    if sandbox.name == Sandbox.name:
        return sandbox
    with open_box(sandbox, Needs(), Event()) as box:
        with open(outside := f"{box.space.root}/outside", "w"):
            pass
        command = Command(("python3", "probe.py"), files={"probe.py": _PROBE}, forked=True)
        run = box.run(command, Limits(time=30), lambda it: it.write(outside.encode()))
    if run.stdout != b"confined\n":
        said = run.stderr.decode(errors="replace").strip().splitlines()
        raise SandboxError(said[-1] if said else "a trial program was not confined")
    return sandbox
