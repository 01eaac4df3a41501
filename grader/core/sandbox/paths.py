"""Which of the machine's files a program may read."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from grader.core.sandbox.installation import PREFIX_PARTS, home, installation, interpreter

_SYSTEM = (
    *(f"{prefix}/{part}" for prefix in ("", "/usr", "/usr/local") for part in PREFIX_PARTS),
    "/nix/store",
    # Not all of /etc: to a grader who is root, it holds passwords and keys.
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime", "/etc/os-release", "/etc/perl"),
    *("/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/ssl/openssl.cnf"),
    *("/etc/crypto-policies", "/etc/pki/tls/openssl.cnf", "/etc/mime.types"),
)
_FOR_OTHER_PROGRAMS = (
    *("/include", "/libexec", "/share", "/usr/local/bin"),
    *("/etc/alternatives", "/etc/perl", "/etc/mime.types", "/etc/nsswitch.conf", "/openssl.cnf"),
)
_LOCALE_DATA = "/usr/share"


def python_files() -> tuple[str, ...]:
    """What the supervisor needs, and Python entries with it."""
    return (*installation(interpreter()), os.path.dirname(os.__file__))


class Visibility:
    """Folders to show, and folders to hide within them. The longest path that fits decides.

    A `lean` one leaves out what only other programs need. Each folder may become a mount,
    and PowerShell reads the whole list of those, three times for each, whenever a session opens.
    """

    def __init__(self, shown: Iterable[str], hidden: Iterable[str], lean: bool) -> None:
        wanted = [path for path in (*_SYSTEM, *shown) if os.path.exists(path)]
        if lean:
            wanted = [
                path
                for path in wanted
                if path == _LOCALE_DATA or not path.endswith(_FOR_OTHER_PROGRAMS)
            ]
        # Where /lib is a link to /usr/lib, programs still ask for it by the old name.
        self.links = {path: os.path.realpath(path) for path in wanted}
        secret = {os.path.realpath(path) for path in (*hidden, *_private())}
        visible = set(self.links.values()) - secret
        self.layers: dict[str, bool] = {}  # parents first, and only where the answer changes
        for path in sorted(visible | secret, key=len):
            if os.path.exists(path) and self.shows(path) != (path in visible):
                self.layers[path] = path in visible

    def shows(self, path: str) -> bool:
        layer = self.layer_of(path)
        return layer is not None and self.layers[layer]

    def layer_of(self, path: str) -> str | None:
        """The layer that decides for a path, if any holds it."""
        return next((layer for layer in reversed(self.layers) if _within(path, layer)), None)

    def hides_part_of(self, path: str) -> bool:
        return any(not shown and _within(layer, path) for layer, shown in self.layers.items())


def _within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def _private() -> list[str]:
    """The user's files, and installed packages: this one holds the sample contest's answers."""
    library = os.path.dirname(os.__file__)
    packages = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    return [str(home()), str(Path(__file__).parents[2]), f"{library}/site-packages", *packages]
