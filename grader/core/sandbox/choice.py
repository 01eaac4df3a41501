"""Picks one of the plugins' sandboxes, after seeing it work."""

import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from grader.core.loading import Plugins, blamed_on
from grader.core.sandbox.base import Sandbox, Unusable
from grader.core.sandbox.box import open_box
from grader.core.sandbox.health import disk_trouble
from grader.core.sandbox.values import Command, Needs, SandboxError
from grader.errors import GradeError, suggestion
from grader.model import MIB, Limits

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

    `auto` is the first that works here of those that confine, and never one that does not.
    """

    def __init__(self, name: str, plugins: Plugins | None = None) -> None:
        self._kinds = in_order(plugins or Plugins())
        self._unconfined = [each for each, kind in self._kinds.items() if not kind.confines]
        if name == "auto":
            wanted = [each for each, kind in self._kinds.items() if kind.confines]
        elif name in self._kinds:
            wanted = [name]
        else:
            advice = suggestion(name, ["auto", *self._kinds])
            raise GradeError(f"no sandbox is named {name}; {advice}")
        thread = ThreadPoolExecutor(1)
        self._found = thread.submit(self._first_that_works, wanted)
        thread.shutdown(wait=False)

    def result(self, hidden: Sequence[str]) -> Sandbox:
        """The sandbox, set to hide these folders. Raises NoSandbox if none works."""
        sandbox = self._found.result()
        sandbox.hidden = tuple(hidden)
        return sandbox

    def unconfined(self) -> Sandbox:
        """The first that works of those that do not confine, for the user's own files."""
        return self._first_that_works(self._unconfined)

    def _first_that_works(self, names: Sequence[str]) -> Sandbox:
        reasons = []
        for name in names:
            found = tried(name, self._kinds[name])
            if isinstance(found, Sandbox):
                return found
            reasons.append(f"{name}: {found}")
        advice = "Run `grade doctor` for set-up"
        if self._unconfined:
            advice += f", or pass --sandbox {self._unconfined[0]} if you trust every entry"
        causes = "; ".join(reasons) or "no plugin offers one"
        raise NoSandbox(f"no sandbox works here ({causes}).\n{advice}.")


def choose_sandbox(name: str, hidden: Sequence[str]) -> Sandbox:
    return SandboxSearch(name).result(hidden)


def in_order(plugins: Plugins) -> Mapping[str, type[Sandbox]]:
    """The kinds by name, as they are tried. Those that confine come first."""
    with blamed_on("a plugin's grader_sandboxes"):
        kinds = plugins.sandboxes
        names = sorted(kinds, key=lambda name: (not kinds[name].confines, kinds[name].order, name))
    return {name: kinds[name] for name in names}


def tried(name: str, kind: type[Sandbox]) -> Sandbox | str:
    """A sandbox of that kind, or else why none works here."""
    sandbox = None
    with blamed_on(f"the sandbox {name}"):
        try:
            sandbox = kind()
            if kind.confines:
                sandbox.name = name
                _probe(sandbox)
        except SandboxError as error:
            if sandbox and (reason := disk_trouble(tempfile.gettempdir(), MIB)):
                return Unusable(sandbox, reason)
            return str(error)
    return sandbox


def _probe(sandbox: Sandbox) -> None:
    """Raises SandboxError unless a program runs in it and is kept from files and sockets."""
    limits = Limits(time=30)
    with open_box(sandbox, Needs(), limits, Event()) as box:
        command = Command(("python3", "probe.py"), files={"probe.py": _PROBE}, forked=True)
        run = box.run(command, limits, [box.space.decoy.encode()])
    if run.stdout != b"confined\n":
        said = run.stderr.decode(errors="replace").strip().splitlines()
        raise SandboxError(said[-1] if said else "a test program was not confined")
